// Makes each code exercise an editor whose code is marked by Python, and saved.
import { createEditor } from "../python/editor.js";
import { callPython } from "../python/python.js";
import { createView, words } from "./exercise-view.js";

const SECONDS = 15; // more than the marker's own limit, which has the better message
const FAULTS_OF_THE_CODE = ["timeout", "crashed"];

function activate(root) {
  const { exercise: id, function: name } = root.dataset;
  const holder = root.querySelector(".code-exercise-code");
  const listing = holder.querySelector("pre"); // shown until the editor comes, and in print
  const [starter, highlighted] = [listing.textContent.trimEnd(), [...listing.childNodes]];
  const view = createView(root);

  let code = starter;
  let outcome = null; // of the last run: {code, result, message, error, line}
  let earlier = [];
  let editor, editorComing, running;
  let isTouched = false;

  const isCurrent = () => outcome?.code === code;

  function show() {
    if (editor && editor.code !== code) editor.code = code;
    listing.replaceChildren(...(code === starter ? highlighted : [code]));
    if (!running) view.showOutcome(outcome, isCurrent());
    view.warn(savedWork.trouble(id));
    // While the menu has the focus, its entries stay where the arrow keys expect them.
    const { earlier: menu } = view.controls;
    const isInUse = document.activeElement === menu;
    const listed = isInUse ? earlier : [];
    const seen = new Set([null, code, ...listed.map(({ answer }) => answer)]);
    const isNew = ({ answer }) => !seen.has(answer) && seen.add(answer);
    earlier = [...listed, ...savedWork.versions(id).filter(isNew)];
    view.showVersions(earlier, isInUse ? menu.value : "");
  }

  function save() {
    isTouched = true;
    const { result, message } = isCurrent() ? outcome : {};
    // The starter is each edition's own; and merely running it is no work that could hide an import.
    const answer = code === starter ? null : code;
    if (answer !== null || savedWork.versions(id).length) {
      savedWork.save(id, { answer, result, message });
    }
    show();
  }

  function adopt({ answer = null, result, message, language } = {}) {
    code = answer?.replace(/\r\n?/g, "\n") ?? starter; // as the editor would
    outcome = { code, result, message: language === savedWork.language ? message : undefined };
    view.clearPrinted();
  }

  /** Puts another version in the editor. The one that was there stays among the earlier ones. */
  function switchTo(version) {
    running?.abort();
    running = null;
    view.setBusy(false);
    const isSaved = savedWork.versions(id).some(({ answer }) => answer === code);
    if (!isSaved && code !== starter) save(); // another tab may have erased it
    savedWork.keep(id);
    adopt(version);
    save();
  }

  function reset() {
    if (code === starter) return;
    const before = { ...(isCurrent() && outcome), answer: code, language: savedWork.language };
    switchTo({});
    view.controls.undo.onclick = () => {
      switchTo(before);
      editor?.focus();
    };
    view.showNotice(words.wasReset, " ", view.controls.undo);
  }

  function edit(text) {
    code = text;
    save();
  }

  async function loadEditor() {
    const label = words.editor(name);
    editorComing ??= createEditor(holder, { code, label, onChange: edit, onRun: run });
    try {
      editor = await editorComing;
      if (editor.code !== code) editor.code = code;
    } catch {
      editorComing = null;
      view.showNotice(words.noEditor);
    }
    return editor;
  }

  async function run() {
    if (running) return;
    const thisRun = (running = new AbortController());
    view.setBusy(true);
    view.showProgress({ text: words.waiting });
    view.clearPrinted();
    const ran = code;
    loadEditor();
    const marked = await callPython("page_exercise.attempt", [id, name, ran], {
      seconds: SECONDS,
      signal: thisRun.signal,
      onStatus: view.showProgress,
      onPrint: view.print,
    }).catch(({ kind, message, detail }) => ({
      result: FAULTS_OF_THE_CODE.includes(kind) ? "wrong" : undefined,
      message: kind === "raised" ? `${message} ${detail}` : message,
    }));
    if (running !== thisRun) return;
    running = null;
    view.setBusy(false);
    if (!marked.result) return view.showNotice(marked.message);
    outcome = { code: ran, ...marked };
    editor?.markLine(isCurrent() ? marked.line : null);
    if (marked.result === "correct" && !isCurrent()) {
      savedWork.save(id, { answer: ran, result: marked.result, message: marked.message });
    }
    save();
  }

  function load() {
    adopt(savedWork.versions(id)[0]);
    show();
  }

  const { controls } = view;
  controls.run.onclick = run;
  controls.stop.onclick = () => running?.abort();
  controls.reset.onclick = reset;
  controls.earlier.onchange = ({ target }) => target.value && switchTo(earlier[target.value]);
  controls.earlier.onblur = show;

  // Another tab's work never replaces what the reader is writing here: it joins the earlier versions.
  savedWork.watch((isBack) => {
    if (isBack) savedWork.keep(id);
    if (running || (isTouched && !isBack)) show();
    else load();
  });
  load();

  const nearScreen = new IntersectionObserver(
    async (entries) => {
      if (entries.at(-1).isIntersecting && (await loadEditor())) nearScreen.disconnect();
    },
    { rootMargin: "100% 0px" },
  );
  nearScreen.observe(root);
}

document.querySelectorAll(".code-exercise").forEach(activate);
