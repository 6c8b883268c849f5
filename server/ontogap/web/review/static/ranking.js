// The server's ranking, kept up with the decisions in the background.

import * as decisions from "./decisions.js";
import { emit } from "./events.js";
import { get, post } from "./server.js";

export let ranking = null;
export let isRanking = false;
let attempted = null;
const fetched = new Map();

/** Rank again if anything has changed. Decisions made meanwhile share the next round. */
export async function catchUp({ retry = false } = {}) {
  if (isRanking || (attempted === decisions.revision && !retry)) return;
  attempted = decisions.revision;
  isRanking = true;
  try {
    let job = await post("/api/jobs");
    while (job.state === "queued" || job.state === "running") {
      emit("progress", job.progress);
      job = await get(`/api/jobs/${job.id}`);
    }
    if (job.error) throw new Error(job.error.message);
    ranking = await get("/api/ranking");
    fetched.clear();
    emit("ranked");
    await decisions.refresh();
  } catch (error) {
    emit("problem", { message: error.message, retry: () => catchUp({ retry: true }) });
  } finally {
    isRanking = false;
    emit("change");
  }
}

function once(path, query) {
  const name = JSON.stringify([path, query]);
  if (!fetched.has(name)) fetched.set(name, get(path, query));
  return fetched.get(name);
}

export const evidenceOf = (key) => once("/api/evidence", { key });
export const familyOf = (iri) => once("/api/family", { iri });
