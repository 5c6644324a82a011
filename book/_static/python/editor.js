// A Python editor: CodeMirror, which is fetched when the first one is made. editor.css styles it.
import { language, runtime } from "./site.js";

const KEYS = {
  en: "Ctrl+Enter runs the code. To leave the editor, press Esc and then Tab.",
  es: "Ctrl+Intro ejecuta el código. Para salir del editor, pulsa Esc y luego Tab.",
};

/** How the keyboard works, to be shown beside an editor. */
export const keyHelp = KEYS[language];

let failures = 0;

async function codeMirror() {
  try {
    // A browser remembers that an import failed, so a retry needs another address.
    return await import(new URL(`codemirror.js${failures ? `?${failures}` : ""}`, runtime));
  } catch (error) {
    failures += 1;
    throw error;
  }
}

/** Tab indents a selection or a line's start, unless the reader is only tabbing through the page. */
function tabKey(cm) {
  let isEditing = false;
  const indenting = (command) => (view) => {
    const { empty, head } = view.state.selection.main;
    const before = view.state.sliceDoc(view.state.doc.lineAt(head).from, head);
    return isEditing && (!empty || !before.trim()) && command(view);
  };
  return [
    cm.keymap.of([{ key: "Tab", run: indenting(cm.indentMore), shift: indenting(cm.indentLess) }]),
    cm.EditorView.domEventObservers({
      blur: () => (isEditing = false),
      click: () => (isEditing = true),
      keydown: ({ key }) => {
        if (key !== "Tab" && key !== "Shift") isEditing = key !== "Escape";
      },
    }),
  ];
}

/** A wrapped line goes on to the right of its start, so that Python's indentation stays legible. */
function hangingIndent(cm) {
  return cm.EditorView.decorations.compute(["doc"], ({ doc }) => {
    const lines = Array.from({ length: doc.lines }, (_, index) => doc.line(index + 1));
    const hang = ({ from, text }) => {
      const style = `--hang: ${Math.min(/^ */.exec(text)[0].length, 12) + 2}ch`;
      return cm.Decoration.line({ attributes: { style } }).range(from);
    };
    return cm.Decoration.set(lines.map(hang));
  });
}

/**
 * Appends an editor to `parent`. onChange(code) follows the reader's edits, and onRun() Ctrl+Enter.
 * Resolves to {code, markLine(number or null), focus()}; setting `code` is one step for Ctrl+Z.
 */
export async function createEditor(parent, { code, label, onChange, onRun }) {
  const cm = await codeMirror();
  const markedLine = new cm.Compartment();
  const run = () => (onRun?.(), true);
  const view = new cm.EditorView({
    parent,
    doc: code,
    extensions: [
      cm.keymap.of([{ key: "Ctrl-Enter", run }, { key: "Meta-Enter", run }]),
      tabKey(cm),
      cm.keymap.of([...cm.defaultKeymap, ...cm.historyKeymap]),
      cm.history(),
      cm.lineNumbers(),
      cm.pythonLanguage,
      cm.indentUnit.of("    "),
      cm.indentOnInput(),
      cm.bracketMatching(),
      cm.syntaxHighlighting(cm.classHighlighter),
      cm.EditorView.lineWrapping,
      hangingIndent(cm),
      cm.EditorView.contentAttributes.of({ "aria-label": label, "aria-description": keyHelp }),
      // MathJax must not typeset what the reader writes.
      cm.EditorView.editorAttributes.of({ class: "python-editor mathjax_ignore" }),
      cm.EditorView.updateListener.of(({ docChanged, state, transactions }) => {
        if (docChanged && !transactions[0].isUserEvent("set")) onChange?.(state.doc.toString());
      }),
      markedLine.of([]),
    ],
  });
  return {
    get code() {
      return view.state.doc.toString();
    },
    set code(text) {
      view.dispatch({
        changes: { from: 0, to: view.state.doc.length, insert: text },
        annotations: cm.isolateHistory.of("full"),
        userEvent: "set",
      });
    },
    /** Tints the line of an error, until the code changes. */
    markLine(number) {
      const { doc } = view.state;
      const tint = cm.Decoration.line({ class: "cm-faultyLine" });
      const marks = number >= 1 && number <= doc.lines ? [tint.range(doc.line(number).from)] : [];
      const whileUnchanged = cm.EditorView.decorations.compute(["doc"], (state) =>
        cm.Decoration.set(state.doc === doc ? marks : []),
      );
      view.dispatch({ effects: markedLine.reconfigure(whileUnchanged) });
    },
    focus: () => view.focus(),
  };
}
