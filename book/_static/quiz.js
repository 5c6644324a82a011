// Turns each quick check into a form that marks itself. docs/exercises.md describes the markup.
(() => {
  "use strict";

  const WORDS = {
    en: {
      prompt: "Your answer",
      check: "Check",
      right: "Correct.",
      wrong: "Not quite.",
      again: "Try again, or open the answer below.",
      close: "Close. Give more digits: at least three significant ones, or a fraction.",
      unreadable: "Type a number, such as 0.25, 1/4 or 25%.",
      unchosen: "Choose an option first.",
    },
    es: {
      prompt: "Tu respuesta",
      check: "Comprobar",
      right: "Correcto.",
      wrong: "No exactamente.",
      again: "Inténtalo de nuevo o abre la respuesta, más abajo.",
      close: "Casi. Da más cifras: al menos tres significativas, o una fracción.",
      unreadable: "Escribe un número, como 0.25, 1/4 o 25%.",
      unchosen: "Elige primero una opción.",
    },
  };
  const { element } = savedWork;
  const words = WORDS[savedWork.language];

  const DECIMAL = String.raw`[+-]?(?:\d+\.?\d*|\.\d+)(?:e[+-]?\d+)?`;
  const NUMBER = new RegExp(String.raw`^(${DECIMAL})(?:/(${DECIMAL}))?(%)?$`, "i");
  const THOUSANDS = /^[+-]?[1-9]\d{0,2}([., ]\d{3})+$/;
  const ROUNDING = 1e-9;
  const SAVED_AS = { right: "correct", wrong: "wrong", close: "wrong" };

  const typeset = new Promise((loaded) => addEventListener("load", loaded)).then(
    () => window.MathJax?.startup?.promise,
  );

  /** Reads {value, lastPlace}, or null. lastPlace is the worth of a decimal's last digit. */
  function readNumber(text, { large = false } = {}) {
    let plain = text.normalize("NFKC").replace(/[−–]/g, "-").replace(/⁄/g, "/").trim();
    // "1,000" is a thousand or one, by country: the size of the answer settles it.
    if (large && THOUSANDS.test(plain)) plain = plain.replace(/[., ]/g, "");
    plain = plain.replace(/,/g, ".").replace(/ ?([-+/%]) ?/g, "$1");
    const [, top, bottom, percent] = NUMBER.exec(plain) ?? [];
    const scale = percent ? 0.01 : 1;
    const value = (scale * Number(top)) / Number(bottom ?? 1);
    if (!Number.isFinite(value)) return null;
    const [, decimals = "", exponent = 0] = /^[^.e]*(?:\.(\d*))?(?:e(.+))?$/i.exec(top);
    return { value, lastPlace: bottom ? 0 : scale * 10 ** (exponent - decimals.length) };
  }

  /** A whole number must be met exactly, any other to three significant digits. */
  function matches(value, target) {
    const gap = Math.abs(value - target);
    if (Number.isInteger(target)) return gap <= 4 * Number.EPSILON * Math.abs(target);
    const thirdPlace = 10 ** (Math.floor(Math.log10(Math.abs(target))) - 2);
    return gap <= (0.5 + ROUNDING) * thirdPlace;
  }

  /** Whether what was typed is the answer rounded, or cut, too early. */
  function isClose({ value, lastPlace }, target) {
    // To one who types 0.1 for 0.09, or 0.3 for 0.25, the answer has no long tail to give more of.
    const isShort = Math.abs(Number(target.toPrecision(2)) - target) <= ROUNDING * Math.abs(target);
    const gap = Math.abs(value - target);
    return (
      !isShort &&
      !Number.isInteger(target) &&
      gap < (1 - ROUNDING) * lastPlace &&
      gap < Math.abs(target) / 8
    );
  }

  // Copied at marking time, by when MathJax has typeset the original.
  function copy(node) {
    const twin = node.cloneNode(true);
    for (const named of twin.querySelectorAll("[id]")) named.removeAttribute("id");
    return twin;
  }

  /** Copies an explanation without the bold value and the punctuation that open it. */
  function reasonIn(node) {
    const twin = copy(node);
    const bold = twin.querySelector("strong");
    if (bold.nextSibling instanceof Text) {
      bold.nextSibling.data = bold.nextSibling.data
        .replace(/^[.:,]?\s*/, "")
        .replace(/^\p{Ll}(?=\p{Ll}| )/u, (letter) => letter.toUpperCase());
    }
    bold.remove();
    return twin;
  }

  const boldValue = (node) => readNumber(node.querySelector("strong").textContent).value;
  const notice = (text) => ({ result: "notice", headline: text, reasons: [] });

  function verdict(isRight, reasons) {
    const result = isRight ? "right" : "wrong";
    return { result, headline: words[result], reasons };
  }

  function numberQuestion(lead, why, answer) {
    const target = boldValue(lead);
    const usualErrors = [...answer.querySelectorAll(":scope > ul > li")];
    const input = element("input", { type: "text", autocomplete: "off", spellcheck: false });
    function mark() {
      const typed = readNumber(input.value, { large: Math.abs(target) >= 1000 });
      if (!typed) return notice(words.unreadable);
      if (matches(typed.value, target)) return verdict(true, why());
      const usual = usualErrors.find((item) => matches(typed.value, boldValue(item)));
      if (usual) return verdict(false, [...reasonIn(usual).childNodes]);
      if (isClose(typed, target)) return { ...notice(words.close), result: "close" };
      return verdict(false, [element("p", {}, words.again)]);
    }
    const control = element("label", {}, words.prompt, input);
    return { control, mark, read: () => input.value, write: (text) => (input.value = text) };
  }

  function choiceQuestion(lead, why, explanations, options, name) {
    const radios = [];
    const control = element("fieldset", {}, element("legend", {}, words.prompt));
    for (const option of [...options.children]) {
      const radio = element("input", { type: "radio", name, value: radios.length + 1 });
      radios.push(radio);
      // The folded answer refers to the options by number.
      const number = element("span", {}, `${radios.length}.`);
      control.append(element("label", {}, radio, number, element("div", {}, ...option.childNodes)));
    }
    options.remove();
    const read = () => radios.find((radio) => radio.checked)?.value ?? "";
    const write = (number) => radios.forEach((radio) => (radio.checked = radio.value === number));
    function mark() {
      const chosen = Number(read()) - 1;
      if (chosen < 0) return notice(words.unchosen);
      const isRight = chosen + 1 === boldValue(lead);
      const explanation = copy(explanations.children[chosen]).childNodes;
      return verdict(isRight, [...(isRight ? why() : []), ...explanation]);
    }
    return { control, mark, read, write };
  }

  function activate(quiz) {
    const answer = quiz.querySelector(".answer");
    const [lead, ...rest] = answer.querySelectorAll(":scope > :not(.admonition-title, ol, ul)");
    const why = () => [reasonIn(lead), ...rest.map(copy)];
    const explanations = answer.querySelector(":scope > ol");
    const { control, mark, read, write } = explanations
      ? choiceQuestion(lead, why, explanations, answer.previousElementSibling, quiz.id)
      : numberQuestion(lead, why, answer);

    const feedback = element("div", { className: "quiz-feedback" });
    feedback.setAttribute("role", "status");
    feedback.setAttribute("aria-live", "polite");
    const button = element("button", { type: "submit" }, words.check);
    const form = element("form", { className: "quiz-form" }, control, button, feedback);
    const warning = element("p", { className: "work-warning" });
    warning.setAttribute("role", "alert");
    answer.before(form, warning);

    function showVerdict() {
      const { result, headline, reasons } = mark();
      feedback.dataset.result = result;
      feedback.replaceChildren(element("p", { className: "quiz-verdict" }, headline), ...reasons);
      return result;
    }

    // A verdict must never stand beside an answer that it was not about.
    function clearVerdict() {
      delete feedback.dataset.result;
      feedback.replaceChildren();
    }

    function warn() {
      const trouble = savedWork.trouble(quiz.id);
      if (warning.textContent !== trouble) warning.textContent = trouble;
    }

    let isTouched = false;
    function save(result) {
      isTouched = true;
      savedWork.save(quiz.id, { answer: read(), result: SAVED_AS[result] });
      warn();
    }

    // The answer is marked again, so that its explanation is in this edition's words.
    async function load() {
      const [saved] = savedWork.versions(quiz.id);
      isTouched = false;
      write(saved?.answer ?? "");
      clearVerdict();
      warn();
      await typeset;
      if (saved?.result && !isTouched && read() === saved.answer) showVerdict();
    }

    form.addEventListener("submit", (event) => {
      event.preventDefault();
      const result = showVerdict();
      if (read()) save(result);
    });
    form.addEventListener("input", () => {
      clearVerdict();
      save();
    });
    savedWork.watch((isBack) => (isBack || !isTouched) && load());
    load();
  }

  document.addEventListener("DOMContentLoaded", () => {
    document.querySelectorAll(".quiz").forEach(activate);
  });
})();
