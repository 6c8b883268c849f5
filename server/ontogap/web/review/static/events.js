// How the parts of the page tell each other that something happened.

const listeners = { change: [], ranked: [], progress: [], problem: [], status: [] };

export const on = (event, listener) => listeners[event].push(listener);
export const emit = (event, detail) => listeners[event].forEach((listener) => listener(detail));
export const complain = (error) => emit("problem", { message: error.message });
