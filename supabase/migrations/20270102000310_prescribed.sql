-- The server writes `prescribed`, in one shape.

-- What GET /v1/today last gave under an id. An app that was offline may write to it days later.
create table public.offered_workouts (
  user_id uuid not null default auth.uid() references auth.users on delete cascade,
  id uuid not null,
  local_date date not null,
  type text not null,
  prescribed jsonb not null,
  message_id text,
  primary key (user_id, id)
);

alter table public.offered_workouts enable row level security;
grant select on public.offered_workouts to authenticated;
grant select, insert, update, delete on public.offered_workouts to hyrox_app;

create policy "Athletes read what they were offered" on public.offered_workouts
  for select to authenticated using (user_id = (select auth.uid()));
create policy "The server keeps what an athlete was offered" on public.offered_workouts
  for all to hyrox_app
  using (user_id = (select auth.uid())) with check (user_id = (select auth.uid()));

-- Stored documents only gain fields, and this is no edit of the athlete's.
alter table public.workout_logs disable trigger user;

-- A workout that the coach wrote in a chat.
update public.workout_logs
set prescribed = jsonb_build_object(
  'source', 'coach', 'duration_s', (prescribed ->> 'minutes')::integer * 60) || prescribed
where jsonb_typeof(prescribed -> 'main') = 'array'
  and (prescribed -> 'minutes')::text ~ '^\d{1,6}$' and length(prescribed::text) <= 100000;

-- One lift's prescription, which an app sent back.
update public.workout_logs
set prescribed = jsonb_build_object('exercises', jsonb_build_array((
  select jsonb_object_agg(key, value) from jsonb_each(prescribed) where key in (
    'exercise', 'exercise_key', 'base_weight_kg', 'weight_kg', 'multiplier', 'deload', 'reps')
))) || prescribed
where jsonb_typeof(prescribed -> 'base_weight_kg') = 'number' and length(prescribed::text) <= 99000;

alter table public.workout_logs enable trigger user;
