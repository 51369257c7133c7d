import { useQuery, useQueryClient } from "@tanstack/react-query";
import { api } from "../../api/client";
import { useWrite } from "../../api/write";
import { savedMessages } from "./useCoach";

export interface CardData {
  title?: string;
  action_id?: string | null;
  confirmed?: boolean;
  undone?: boolean;
}

async function savedCards(chatId: string) {
  const parts = (await savedMessages(chatId)).flatMap(({ parts }) => parts);
  return parts.flatMap((part) => ("data" in part ? [part.data as CardData] : []));
}

/** Where a card's action stands, and its buttons. A later "yes" or "undo" settles it too. */
export function useAction(chatId: string, card: CardData) {
  const client = useQueryClient();
  const id = card.action_id ?? "";
  const queryKey = ["cards", chatId];
  const saved = useQuery({ queryKey, queryFn: () => savedCards(chatId), enabled: !!id });
  const write = useWrite(async (verb: "confirm" | "decline" | "undo") => {
    try {
      await api.POST(`/v1/actions/{id}/${verb}`, { params: { path: { id } } });
    } catch (error) {
      // It may have been settled elsewhere, or here with the reply lost.
      client.invalidateQueries({ queryKey });
      throw error;
    }
    // The card must change even if reading the chat back fails.
    const mark = { action_id: id, [verb === "confirm" ? "confirmed" : "undone"]: true };
    client.setQueryData<CardData[]>(queryKey, (cards = []) => [...cards, mark]);
  });
  const copies = [card, ...(saved.data ?? []).filter(({ action_id }) => action_id === id)];
  const confirmed = copies.some((copy) => copy.confirmed);
  const undone = copies.some((copy) => copy.undone);
  const wentThrough = write.variables === "confirm" ? confirmed && !undone : undone;
  return {
    confirmed,
    undone,
    busy: write.isPending,
    error: wentThrough ? null : write.error,
    confirm: () => write.mutate("confirm"),
    decline: () => write.mutate("decline"),
    undo: () => write.mutate("undo"),
  };
}

export type Action = ReturnType<typeof useAction>;
