import { useChat } from "@ai-sdk/react";
import { useQueryClient } from "@tanstack/react-query";
import { DefaultChatTransport, generateId, type UIMessage } from "ai";
import { useEffect, useEffectEvent, useRef, useState } from "react";
import { api, bodyOrNull, type Schema, send } from "../../api/client";
import { reloadAll } from "../../api/write";

interface Metadata {
  model?: string;
  status?: Schema["ChatMessage"]["status"];
  cited?: number[];
  notice?: string;
  error?: { message?: string };
  helpful?: boolean | null;
}

export type Message = UIMessage<Metadata>;

const RECONNECT_MS = 1500;

const transport = new DefaultChatTransport<Message>({
  api: "/v1/chat",
  fetch: (input, init) => send(input, init),
  // The server has the history, and reads only the newest question.
  prepareSendMessagesRequest: ({ id, messages, trigger, messageId }) => ({
    body: {
      id,
      trigger,
      messageId,
      messages: messages.filter(({ role }) => role === "user").slice(-1),
    },
  }),
});

export async function savedMessages(id: string): Promise<Message[]> {
  const chat = await bodyOrNull(api.GET("/v1/chat/{id}", { params: { path: { id } } }));
  return (chat?.messages ?? []).map(({ id, role, parts, status, metadata, helpful }) => ({
    id,
    role,
    parts: parts as Message["parts"],
    metadata: { ...metadata, status, helpful },
  }));
}

/** `useChat`, kept in step with the server's copy through reloads and cut connections. */
export function useCoach(id: string) {
  const client = useQueryClient();
  const [loaded, setLoaded] = useState(false);
  const [failure, setFailure] = useState<Error>();
  const [cuts, setCuts] = useState(0);
  const following = useRef(false);
  const chat = useChat<Message>({
    id,
    transport,
    experimental_throttle: 50,
    onFinish({ finishReason, isAbort, message }) {
      // A tool may have changed the plan, the log or the profile.
      reloadAll(client);
      const cut = !finishReason && !isAbort && message.parts.length > 0;
      if (cut && !following.current) setCuts((before) => before + 1);
    },
  });

  /** Shows the saved chat, and follows an answer that is still running to its end. */
  const catchUp = useEffectEvent(async (signal: AbortSignal) => {
    following.current = true;
    for (let round = 0; !signal.aborted; round++) {
      try {
        const messages = await savedMessages(id);
        if (signal.aborted) return;
        const running = messages.at(-1)?.metadata?.status === "running";
        // The stream replays a running answer from its start.
        chat.setMessages(running ? messages.slice(0, -1) : messages);
        chat.clearError();
        setFailure(undefined);
        setLoaded(true);
        if (!running) break;
        await chat.resumeStream();
        if (round === 0) continue;
      } catch (error) {
        setFailure(error as Error);
      }
      await new Promise((resolve) => setTimeout(resolve, RECONNECT_MS));
    }
    following.current = false;
  });
  const leave = useEffectEvent(() => chat.stop());

  useEffect(() => {
    const mounted = new AbortController();
    catchUp(mounted.signal);
    return () => mounted.abort();
  }, [cuts]);
  // Leaving closes the connection. The answer goes on, and is there on return.
  useEffect(() => () => void leave(), []);

  // It may have arrived all the same, so the same words go again under the same id.
  const [unsent, setUnsent] = useState<{ id: string; text: string }>();

  /** False if no answer began. The question then leaves the chat, so as not to look sent. */
  async function ask(text: string) {
    const id = unsent?.text === text ? unsent.id : generateId();
    setUnsent(undefined);
    await chat.sendMessage({ id, role: "user", parts: [{ type: "text", text }] });
    let answered = true;
    chat.setMessages((all) => {
      answered = all.at(-1)?.id !== id;
      return answered ? all : all.slice(0, -1);
    });
    if (!answered) setUnsent({ id, text });
    return answered;
  }

  return {
    messages: chat.messages,
    status: chat.status,
    loaded,
    reconnecting: failure,
    error: chat.error,
    unsent: !!unsent,
    ask,
    regenerate: () => chat.regenerate(),
    stop: () => api.POST("/v1/chat/{id}/stop", { params: { path: { id } } }),
    /** The same question under the same id, so that nothing is done twice. */
    retry() {
      chat.setMessages((all) => (all.at(-1)?.role === "assistant" ? all.slice(0, -1) : all));
      chat.sendMessage();
    },
  };
}
