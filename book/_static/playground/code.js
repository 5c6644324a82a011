// The editor, and which code may run: the book's, or what the reader has run in this visit.
import { createEditor, keyHelp } from "../python/editor.js";
import { find, named, onPress, rules, words, write } from "./offer.js";
import { onChange, set, show, state } from "./store.js";

const MOST_PRINTED = 4000;
const lastRun = new Map(); // from a rule to the code that the picture follows while it is edited
const errorBox = find(".pg-error");
const printed = find(".pg-printed");
let editor = null;
let editedRule = null;

const bookCode = () => rules[state.rule].code;
const draft = () => state.code[state.rule] ?? bookCode();

/** Null while the editor holds code that nobody has asked to run. */
export const codeToRun = () => (state.rule in state.code ? (lastRun.get(state.rule) ?? null) : bookCode());
export const isBookCode = () => codeToRun() === bookCode();

/** Before a link's code takes the place of the present one. */
export function forgetRuns(code) {
  showError();
  for (const rule of lastRun.keys()) if (code[rule] !== state.code[rule]) lastRun.delete(rule);
}

/** Code that hung or crashed Python must not run again at every touch. */
export function hold(rule, code) {
  if (lastRun.get(rule) === code) lastRun.delete(rule);
}

export const hasError = () => !errorBox.hidden;

export function showError(text = "", line = null) {
  if (errorBox.hidden && !text) return;
  errorBox.hidden = !text;
  write(errorBox, text);
  editor?.markLine(draft() === codeToRun() ? line : null);
}

export function print(text) {
  printed.textContent = text === null ? "" : (printed.textContent + text).slice(0, MOST_PRINTED);
  printed.hidden = !printed.textContent;
}

function edit(text) {
  if (!(state.rule in state.code)) lastRun.set(state.rule, bookCode());
  const code = { ...state.code, [state.rule]: text };
  if (text === bookCode()) delete code[state.rule];
  set({ code });
}

/** Each rule gets a new editor, or Ctrl+Z would bring back another rule's code. */
async function openEditor(run) {
  const rule = (editedRule = state.rule);
  const box = document.createElement("div");
  editor = null;
  find(".pg-editor").inert = true;
  const options = { code: draft(), label: words.code, onChange: edit, onRun: run };
  const made = await createEditor(box, options).catch(() => null);
  if (rule !== editedRule) return;
  editor = made;
  if (made && made.code !== draft()) made.code = draft();
  find(".pg-editor").replaceChildren(made ? box : words.noEditor);
  find(".pg-editor").inert = false;
}

export function renderCode() {
  const code = codeToRun();
  const status = code === null ? "isHeld" : code === draft() ? "isRunning" : "isEdited";
  write(find(".pg-code-status"), status === "isRunning" && hasError() ? "" : words[status]);
  named("run").classList.toggle("pg-primary", status !== "isRunning");
  named("restoreCode").hidden = !(state.rule in state.code);
}

export function offerEditor(onRun) {
  function run() {
    if (!editor) return openEditor(run); // code that cannot be read is not run
    lastRun.set(state.rule, draft());
    onRun();
    show();
  }

  write(find(".pg-key-help"), keyHelp);
  onPress("run", run);
  onPress("restoreCode", () => {
    edit(bookCode());
    editor?.focus();
  });
  onChange(() => {
    if (state.rule !== editedRule) {
      showError();
      openEditor(run);
    } else if (editor && editor.code !== draft()) editor.code = draft();
  });
  openEditor(run);
}
