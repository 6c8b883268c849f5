// Calls to the server. The token arrives in the link's fragment, which a browser never sends anywhere.

const LOST = "The review has stopped. Run ontogap review again, and open its link to go on from where you were.";
const LOCKED = "This page needs the link that ontogap review printed in the terminal. Open that link.";

let token = localStorage.getItem("token");

export async function signIn() {
  const link = new URLSearchParams(location.hash.slice(1));
  history.replaceState(null, "", "/");
  addEventListener("hashchange", () => location.reload());
  if (link.has("token")) token = link.get("token");
  if (link.has("ticket")) ({ token } = await post("/ticket", { ticket: link.get("ticket") }));
  // Kept beyond this tab, so that a second one works. It dies with the server.
  if (token) localStorage.setItem("token", token);
}

export const get = (path, query = {}) => call(`${path}?${new URLSearchParams(query)}`, {});
export const post = (path, body = {}) => call(path, { method: "POST", body: JSON.stringify(body) });

async function call(url, options) {
  const headers = { Authorization: `Bearer ${token}`, "Content-Type": "application/json" };
  const response = await fetch(url, { ...options, headers }).catch(() => {
    throw new Error(LOST);
  });
  const body = await response.json();
  if (!response.ok) throw new Error(response.status === 401 ? LOCKED : body.error.message);
  return body;
}
