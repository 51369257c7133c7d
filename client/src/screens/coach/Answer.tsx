import { useMutation } from "@tanstack/react-query";
import { useState } from "react";
import { api, body } from "../../api/client";
import { Explained } from "../../lib/errors";
import { IconButton } from "../../ui/Icon";
import { Failure } from "../../ui/Loaded";
import { AnswerCard } from "./AnswerCard";
import { Markdown } from "./Markdown";
import { SourceList, SourceSheet } from "./Sources";
import type { Message } from "./useCoach";

interface Props {
  chatId: string;
  message: Message;
  running: boolean;
  /** Only the newest answer can be asked for again. */
  again?: () => void;
}

export function Answer({ chatId, message, running, again }: Props) {
  const { model, status, notice, error, cited = [] } = message.metadata ?? {};
  const sources = message.parts.filter((part) => part.type === "source-document");
  const [openId, setOpenId] = useState<string>();
  const open = sources.find(({ sourceId }) => sourceId === openId);
  const sourceIds = sources.map(({ sourceId }) => sourceId);

  return (
    <article className="answer stack">
      {notice && <small>{notice}</small>}
      {message.parts.map((part, index) => {
        if (part.type === "text") {
          return <Markdown key={index} text={part.text} sourceIds={sourceIds} onCite={setOpenId} />;
        }
        return (
          "data" in part && (
            <AnswerCard
              key={index}
              chatId={chatId}
              kind={part.type.slice("data-".length)}
              data={part.data}
              spelledOut={model === "grounded"}
            />
          )
        );
      })}
      {!running && (
        <>
          <SourceList
            sources={sources.filter(({ sourceId }) => cited.includes(Number(sourceId)))}
            onOpen={setOpenId}
          />
          {status === "failed" ? (
            <Failure
              error={new Explained(error?.message ?? "The answer did not finish.")}
              retry={again}
            />
          ) : (
            <Actions chatId={chatId} message={message} again={again} />
          )}
        </>
      )}
      {open && <SourceSheet source={open} onClose={() => setOpenId(undefined)} />}
    </article>
  );
}

function Actions({ chatId, message, again }: Omit<Props, "running">) {
  const params = { path: { id: chatId, message_id: message.id } };
  const feedback = useMutation({
    mutationFn: (helpful: boolean) =>
      body(api.PUT("/v1/chat/{id}/messages/{message_id}/feedback", { params, body: { helpful } })),
  });
  const helpful = feedback.data?.helpful ?? message.metadata?.helpful;
  return (
    <>
      <div className="row wrap feedback">
        <IconButton
          icon="up"
          label="Helpful"
          className="quiet"
          aria-pressed={helpful === true}
          onClick={() => feedback.mutate(true)}
        />
        <IconButton
          icon="down"
          label="Not helpful"
          className="quiet"
          aria-pressed={helpful === false}
          onClick={() => feedback.mutate(false)}
        />
        {again && (
          <IconButton icon="again" label="Answer again" className="quiet" onClick={again} />
        )}
        {message.metadata?.status === "stopped" && <small>Stopped</small>}
      </div>
      <Failure error={feedback.error} />
    </>
  );
}
