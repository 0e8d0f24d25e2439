import { html } from "lit/html.js";
import { count } from "../format.js";
import { choice, more, refusal, toggle, typed } from "./fields.js";
import { MILLISECONDS, RATES } from "./stops.js";

/** @import { Tasks } from "../model/form.js" */
/** @import { Playground } from "./playground.js" */

/** @param {Playground} view */
export function tasksPanel(view) {
  const { form, player } = view;
  const text = view.text.controls;
  const { tasks } = form;
  const { rate } = player.snapshot;
  /** @param {Parameters<typeof form.send>[0]} [batch] */
  const send = (batch) => () => form.attempt("send", () => form.send(batch));
  /** @param {keyof Tasks} key */
  const edit = (key) => (/** @type {unknown} */ value) => form.edit({ [key]: value });

  return html`
    <section class="card panel tasks" part="card tasks" aria-labelledby="tasks">
      <h2 id="tasks">${text.tasks}</h2>
      <div class="buttons">
        <button class="primary" @click=${send()}>${text.oneTask}</button>
        <button title=${text.burstHint} @click=${send({ count: tasks.burst })}>+ ${count(Number(tasks.burst))}</button>
        <button title=${text.throwingHint} @click=${send({ throws: true })}>${text.throwing}</button>
      </div>
      ${refusal(view, "send")}
      ${typed(view, "duration", tasks.duration, edit("duration"), {
        slider: { stops: MILLISECONDS, at: form.durationMs, unit: "ms" },
      })}
      ${typed(view, "rate", rate ? +rate.toPrecision(6) : "", (value) => form.stream(value.trim() || 0), {
        placeholder: text.off,
        slider: { stops: RATES, at: rate },
      })}
      ${more(text.moreTasks, [
        typed(view, "burst", tasks.burst, edit("burst")),
        choice(view, "method", tasks.method, { execute: "execute()", submit: "submit()" }, edit("method")),
        choice(view, "arrivals", tasks.arrivals, text.arrivals, edit("arrivals")),
        toggle(view, "exponential", tasks.exponential, edit("exponential")),
        toggle(view, "interruptible", tasks.interruptible, edit("interruptible")),
        typed(view, "priority", tasks.priority, edit("priority")),
        typed(view, "children", tasks.children, edit("children")),
        typed(view, "childDuration", tasks.childDuration, edit("childDuration")),
      ])}
    </section>`;
}
