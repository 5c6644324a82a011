// The controls of a code exercise, and what they show. exercise.js decides when.
import { keyHelp } from "../python/editor.js";

const { element, language } = savedWork;

const WORDS = {
  en: {
    run: "Run",
    stop: "Stop",
    reset: "Reset",
    undo: "Undo",
    earlier: "Earlier versions",
    printed: "Printed",
    traceback: "Traceback",
    progress: "Download of Python",
    editor: (name) => `Python code of ${name}`,
    numpy: "NumPy is already imported, as np.",
    waiting: "Waiting for Python…",
    lines: (count) => (count === 1 ? "1 line" : `${count} lines`),
    edited: "The code has changed since this run:",
    wasReset: "The original code is back. Yours is under “Earlier versions”.",
    noEditor: "The editor could not be downloaded. Check your connection, and press Run.",
    runAgain: "Run the code to see the details.",
    correct: "Correct.",
    wrong: "Not right yet.",
    "not attempted": "Not attempted.",
  },
  es: {
    run: "Ejecutar",
    stop: "Detener",
    reset: "Restablecer",
    undo: "Deshacer",
    earlier: "Versiones anteriores",
    printed: "Salida",
    traceback: "Traza del error",
    progress: "Descarga de Python",
    editor: (name) => `Código Python de ${name}`,
    numpy: "NumPy ya está importado, como np.",
    waiting: "Esperando a Python…",
    lines: (count) => (count === 1 ? "1 línea" : `${count} líneas`),
    edited: "El código ha cambiado desde esta ejecución:",
    wasReset: "Ha vuelto el código inicial. El tuyo está en «Versiones anteriores».",
    noEditor: "No se pudo descargar el editor. Comprueba la conexión y pulsa Ejecutar.",
    runAgain: "Ejecuta el código para ver los detalles.",
    correct: "Correcto.",
    wrong: "Todavía no es correcto.",
    "not attempted": "Sin intentar.",
  },
};
export const words = WORDS[language];

const button = (name) => element("button", { type: "button", className: name }, words[name]);
const paragraph = (className, ...children) => element("p", { className }, ...children);
const labelled = (label, text) => [paragraph("code-exercise-label", label), element("pre", {}, text)];

function describe({ time, result, answer }) {
  const when = new Date(time).toLocaleString(language, { dateStyle: "medium", timeStyle: "short" });
  const lines = words.lines(answer.trimEnd().split("\n").length);
  return [when, lines, words[result]].filter(Boolean).join(" · ");
}

export function createView(root) {
  const [run, stop, reset, undo] = ["run", "stop", "reset", "undo"].map(button);
  const earlier = element("select", { hidden: true });
  earlier.setAttribute("aria-label", words.earlier);
  const meter = element("progress", { hidden: true });
  meter.setAttribute("aria-label", words.progress);
  const status = element("div", { className: "code-exercise-status" });
  status.setAttribute("role", "status");
  const [printedLabel, printed] = labelled(words.printed, "");
  const output = element("div", { className: "code-exercise-output" }, printedLabel, printed);
  const keys = element("span", { className: "code-exercise-keys" }, keyHelp);
  const help = paragraph("code-exercise-help", words.numpy, " ", keys);
  const warning = paragraph("work-warning");
  warning.setAttribute("role", "alert");
  output.hidden = stop.hidden = true;

  root.classList.add("mathjax_ignore");
  root.querySelector(".code-exercise-note").replaceWith(
    // Stop comes and goes. Were it before Reset, a late click on it would reset the code.
    element("div", { className: "code-exercise-bar" }, run, reset, stop, earlier, help),
    warning,
    output,
    status,
    meter,
  );

  // A screen reader speaks at each change of a live region, so an unchanged one is left alone.
  function say(result, ...children) {
    if (result) status.dataset.result = result;
    else delete status.dataset.result;
    const text = children.map((child) => child.textContent).join("");
    if (text !== status.textContent) status.replaceChildren(...children);
  }

  return {
    controls: { run, stop, reset, undo, earlier },

    setBusy(isBusy) {
      if (!isBusy && document.activeElement === stop) run.focus();
      run.setAttribute("aria-disabled", isBusy); // unlike `disabled`, it keeps the focus
      stop.hidden = !isBusy;
      meter.hidden = true;
    },

    showProgress({ text, fraction }) {
      meter.hidden = fraction === undefined;
      meter.value = fraction ?? 0;
      say(null, paragraph("code-exercise-notice", text));
    },

    showNotice: (text, ...more) => say(null, paragraph("code-exercise-notice", text, ...more)),

    /** Shows {result, message, error}, or nothing. For other code than its own, it is no verdict. */
    showOutcome(outcome, isCurrent) {
      if (!outcome?.result) return say(null);
      const message = outcome.message ?? `${words[outcome.result]} ${words.runAgain}`;
      const [headline, ...details] = message.split("\n");
      if (!isCurrent && outcome.result !== "wrong") return say(null);
      say(
        isCurrent && outcome.result,
        ...(isCurrent ? [] : [paragraph("code-exercise-label", words.edited)]),
        paragraph("code-exercise-verdict", headline),
        ...(details.length ? [element("pre", {}, details.join("\n"))] : []),
        ...(outcome.error ? labelled(words.traceback, outcome.error) : []),
      );
    },

    print(text) {
      printed.append(text);
      output.hidden = false;
    },

    clearPrinted() {
      printed.replaceChildren();
      output.hidden = true;
    },

    showVersions(versions, chosen) {
      const options = versions.map((version, index) => new Option(describe(version), index));
      earlier.replaceChildren(new Option(words.earlier, ""), ...options);
      earlier.value = chosen;
      earlier.hidden = versions.length === 0;
    },

    warn(text) {
      if (warning.textContent !== text) warning.textContent = text;
    },
  };
}
