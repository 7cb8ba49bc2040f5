// Comforts for the submit form, which also works without them. Tab is left to move the focus.
const form = document.getElementById("submit");
const {language, source, starter} = form.elements;
const starters = JSON.parse(document.getElementById("starters").textContent);

// Unlike setting the value, this can be undone with Ctrl+Z.
const type = text => document.execCommand("insertText", false, text);

language.addEventListener("change", () => {
  const isUntouched = !source.value.trim() || Object.values(starters).includes(source.value);
  if (isUntouched) source.value = starters[language.value];
});

starter.addEventListener("click", event => {
  event.preventDefault();
  source.focus();
  source.select();
  type(starters[language.value] ?? "");
});

document.getElementById("shortcut").hidden = false;
source.addEventListener("keydown", event => {
  if (event.key !== "Enter" || event.isComposing) return;
  event.preventDefault();
  if (event.ctrlKey || event.metaKey) return form.requestSubmit(form.elements.send);
  const line = source.value.slice(0, source.selectionStart).split("\n").pop();
  type("\n" + line.match(/^[ \t]*/)[0]);
});

async function followVerdict(card) {
  let shown = "";
  for (let wait = 300; card.querySelector("[data-waiting]"); wait = Math.min(wait * 1.3, 3000)) {
    await new Promise(wake => setTimeout(wake, wait));
    const reply = await fetch(card.dataset.url).catch(() => null); // the server may be restarting
    if (reply?.status === 404) return; // signed out
    const html = reply?.ok ? await reply.text() : shown;
    if (html !== shown) card.innerHTML = shown = html; // a screen reader speaks each change
  }
}

const card = document.getElementById("verdict");
if (card) followVerdict(card);
