import { useQuery } from "@tanstack/react-query";
import { createContext, use, useSyncExternalStore } from "react";
import { dayIn } from "../lib/dates";
import { api, body, type Schema } from "./client";
import { useWrite } from "./write";

export const ProfileContext = createContext<Schema["AthleteProfile"]>({});

export const useProfile = () => use(ProfileContext);
export const useUnits = () => useProfile().units ?? "kg";
export const useDistanceUnits = () => useProfile().distance_units ?? "km";

function watchClock(notify: () => void) {
  const timer = setInterval(notify, 30_000);
  // Timers sleep with the phone.
  document.addEventListener("visibilitychange", notify);
  return () => {
    clearInterval(timer);
    document.removeEventListener("visibilitychange", notify);
  };
}

export function useToday() {
  const { timezone } = useProfile();
  return useSyncExternalStore(watchClock, () => dayIn(timezone));
}

export function useProfileQuery() {
  return useQuery({ queryKey: ["profile"], queryFn: () => body(api.GET("/v1/profile")) });
}

export function useProfileChange(onDone?: () => void) {
  return useWrite(
    (change: Schema["ProfileChange"]) => api.PATCH("/v1/profile", { body: change }),
    onDone,
  );
}
