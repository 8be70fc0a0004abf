import { sentence } from "../../scene/web/words.js";

/** The server's no, as against a failure to reach it. */
export class Refusal extends Error {
  /** @param {{message: string, line?: number, column?: number}} refusal */
  constructor({ message, line = 0, column = 0 }) {
    super(sentence(message));
    this.line = line;
    this.column = column;
  }
}

/**
 * @template {keyof Topics} Topic
 * @param {Topic} topic
 * @param {Topics[Topic]["question"]} question
 * @returns {Promise<Topics[Topic]["answer"]>}
 */
export async function ask(topic, question) {
  // The page's own path holds the secret.
  const response = await fetch(`${location.pathname.replace(/\/$/, "")}/${topic}`, {
    method: "POST",
    headers: { "Content-Type": "application/json" },
    body: JSON.stringify(question),
  }).catch(() => {
    throw new Error("The viewer has stopped.");
  });
  if (!response.ok) throw new Error(await response.text());
  const answer = await response.json();
  if (answer.refusal) throw new Refusal(answer.refusal);
  return answer;
}

/** @param {unknown} failure */
export function messageOf(failure) {
  return failure instanceof Error ? failure.message : String(failure);
}
