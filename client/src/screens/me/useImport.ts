import { useMutation } from "@tanstack/react-query";
import { useEffect, useRef, useState } from "react";
import { ApiError, type Schema, send } from "../../api/client";
import { supabase, upload } from "../../api/supabase";
import { usePost } from "../../api/write";
import { useUserId } from "../../lib/stored";

/** What the file leaves open. The answer goes back as the query parameter `option`. */
interface Question {
  option: string;
  question: string;
  choices: string[];
}

const BUCKET = "athlete-imports";
const MAX_BODY_BYTES = 3 * 1024 * 1024;
const OTHER_QUESTIONS: Record<string, Question> = {
  date_order_required: {
    option: "date_order",
    question: "How does this file write its dates?",
    choices: ["dmy", "mdy"],
  },
  decimal_mark_required: {
    option: "decimal_mark",
    question: "How does this file write one and a half?",
    choices: ["point", "comma"],
  },
};

function questionIn(error: unknown): Question | undefined {
  if (!(error instanceof ApiError)) return;
  const preview = error.problem.preview as { questions?: Question[] } | undefined;
  return preview?.questions?.[0] ?? OTHER_QUESTIONS[error.problem.code ?? ""];
}

/** Previews a file, asks what it leaves open, and then imports it. */
export function useImport(file: File, onDone: () => void) {
  const userId = useUserId();
  const [answers, setAnswers] = useState<Record<string, string>>({});
  const stored = useRef<Promise<string>>(undefined);

  async function post(
    options: Record<string, string>,
    headers = {},
  ): Promise<Schema["ImportResult"]> {
    const query = new URLSearchParams({ name: file.name, ...options });
    if (file.size > MAX_BODY_BYTES) {
      stored.current ??= upload(BUCKET, userId, file);
      query.set("object", await stored.current);
    }
    const reply = await send(`/v1/imports?${query}`, {
      method: "POST",
      headers,
      body: stored.current ? null : file,
    });
    return reply.json();
  }

  const preview = useMutation({
    mutationFn: (known: typeof answers) => post({ ...known, dry_run: "true" }),
  });
  useEffect(() => preview.mutate(answers), [preview.mutate, answers]);
  useEffect(
    () => () => {
      const remove = (path: string) => supabase.storage.from(BUCKET).remove([path]);
      stored.current?.then(remove, () => {});
    },
    [],
  );

  return {
    preview,
    question: questionIn(preview.error),
    answer: (option: string, choice: string) => setAnswers({ ...answers, [option]: choice }),
    save: usePost((_: null, header) => post(answers, header), onDone),
  };
}
