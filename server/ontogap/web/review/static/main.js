// Start-up, and the frame of the page: coverage, progress and problems.

import "./commands.js";
import "./picker.js";
import { refresh, unsaved } from "./decisions.js";
import { $, counted, element, number, percent, setBar } from "./dom.js";
import { emit, on } from "./events.js";
import * as list from "./list.js";
import { canUndo } from "./proposals.js";
import { catchUp, isRanking, ranking } from "./ranking.js";
import { get, signIn } from "./server.js";

const REFRESH_MILLISECONDS = 2000;

let isOutOfTouch = false;

function drawCoverage() {
  const { coverage, covered_at_start, warnings } = ranking;
  const gain = 100 * (coverage.covered - covered_at_start);
  $("covered").textContent = percent(coverage.covered, 1);
  setBar($("covered-bar"), coverage.covered);
  $("gain").textContent = gain >= 0.05 ? `+${gain.toFixed(1)}` : "";
  $("score").textContent = coverage.score.toFixed(3);
  $("classes").textContent = number(coverage.classes);
  $("phrases").textContent = number(coverage.phrases);
  $("show-warnings").hidden = !warnings.length;
  $("show-warnings").textContent = counted(warnings.length, "warning");
  $("warnings").replaceChildren(...warnings.map((warning) => element("li", {}, warning)));
  if ($("main").hidden) {
    $("starting").hidden = true;
    $("main").hidden = $("figures").hidden = $("tools").hidden = false;
    list.focus();
  }
}

function drawProgress(progress) {
  $("starting").hidden = Boolean(ranking);
  $("ranking").hidden = false;
  if (!progress) return;
  $("stage").textContent = progress.stage;
  if (progress.total > 1) $("progress").value = progress.done / progress.total;
  else $("progress").removeAttribute("value");
}

function drawProblem(problem) {
  $("problem").hidden = !problem;
  $("retry").hidden = !problem?.retry;
  if (!problem) return;
  $("starting").hidden = true;
  $("problem-text").textContent = problem.message;
  $("retry").onclick = () => {
    drawProblem(null);
    problem.retry();
  };
}

function drawButtons() {
  const { count } = unsaved();
  $("show-save").textContent = count ? `Save ${counted(count, "term")}…` : "Save…";
  $("show-save").disabled = !count;
  $("undo").disabled = !canUndo();
  if (!isRanking) $("ranking").hidden = true;
}

async function keepInTouch() {
  try {
    await refresh();
    if (isOutOfTouch) drawProblem(null);
    isOutOfTouch = false;
  } catch (error) {
    // The first message may name a decision that was lost, so it is not replaced.
    if (!isOutOfTouch && $("problem").hidden) {
      isOutOfTouch = true;
      drawProblem(error);
    }
  }
  setTimeout(keepInTouch, REFRESH_MILLISECONDS);
}

on("ranked", drawCoverage);
on("ranked", () => $("retry").hidden || drawProblem(null)); // What failed has now worked.
on("progress", drawProgress);
on("problem", drawProblem);
on("status", (message) => ($("status").textContent = $("status").title = message));
on("change", drawButtons);
on("change", () => catchUp());
$("show-warnings").addEventListener("click", () => $("warnings-dialog").showModal());
for (const button of document.querySelectorAll("[data-close]")) {
  button.addEventListener("click", () => button.closest("dialog").close());
}

try {
  await signIn();
  const sources = await get("/api/sources");
  document.title = `${sources.ontology} · ontogap review`;
  $("ontology-name").textContent = sources.ontology;
  $("corpus-name").textContent = `against ${sources.corpus}`;
  $("save-title").textContent = `Save to ${sources.ontology}`;
  emit("status", `Decisions go to ${sources.log}`);
  await refresh();
  setTimeout(keepInTouch, REFRESH_MILLISECONDS);
} catch (error) {
  drawProblem(error);
}
