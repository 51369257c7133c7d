import { useMutation } from "@tanstack/react-query";
import { useEffect, useRef } from "react";
import { explain } from "../../lib/errors";
import { Failure, Loading } from "../../ui/Loaded";
import { Empty } from "../../ui/Screen";
import { Answer } from "./Answer";
import { Composer } from "./Composer";
import { useCoach } from "./useCoach";

const OPENERS = [
  "What should I do today?",
  "How should I pace the sled push?",
  "Give me splits for 1:25",
  "How is my training going?",
];

export function Conversation({ id }: { id: string }) {
  const coach = useCoach(id);
  const stop = useMutation({ mutationFn: coach.stop });
  const { messages, status } = coach;
  const busy = status === "submitted" || status === "streaming";
  const last = messages.at(-1);

  const questionId = messages.findLast(({ role }) => role === "user")?.id;

  // Follows the answer until its question reaches the top, unless the athlete scrolls by hand.
  const question = useRef<HTMLParagraphElement>(null);
  const placed = useRef<{ questionId?: string; at: number }>({ at: 0 });
  useEffect(() => {
    const moved = placed.current.questionId === questionId && placed.current.at !== scrollY;
    if (!last || moved) return;
    question.current?.scrollIntoView();
    placed.current = { questionId, at: scrollY };
  }, [last, questionId]);

  return (
    <>
      <div className="messages" role="log" aria-label="Messages" aria-busy={busy}>
        {!coach.loaded && !coach.reconnecting && <Loading />}
        {coach.loaded && !last && (
          <div className="stack openers">
            <Empty icon="coach" title="Ask your coach">
              Rules, technique and pacing, or tell it what you did and it will log it.
            </Empty>
            {OPENERS.map((text) => (
              <button key={text} type="button" onClick={() => coach.ask(text)}>
                {text}
              </button>
            ))}
          </div>
        )}
        {messages.map((message) =>
          message.role === "user" ? (
            <p
              key={message.id}
              className="question"
              ref={message.id === questionId ? question : undefined}
            >
              {message.parts.map((part) => (part.type === "text" ? part.text : "")).join("")}
            </p>
          ) : (
            <Answer
              key={message.id}
              chatId={id}
              message={message}
              running={busy && message === last}
              again={
                message !== last
                  ? undefined
                  : message.metadata?.status === "failed"
                    ? coach.retry
                    : coach.regenerate
              }
            />
          ),
        )}
        {busy && <div className="typing" role="status" aria-label="The coach is answering" />}
        {coach.reconnecting ? (
          <p className="notice" role="status">
            {explain(coach.reconnecting)} Reconnecting…
          </p>
        ) : (
          (coach.unsent || last?.metadata?.status !== "failed") && (
            <Failure error={coach.error} retry={coach.unsent ? undefined : coach.retry} />
          )
        )}
        <Failure error={busy ? stop.error : null} />
      </div>
      <Composer
        ready={coach.loaded && !busy}
        onAsk={coach.ask}
        onStop={status === "streaming" ? () => stop.mutate() : undefined}
      />
    </>
  );
}
