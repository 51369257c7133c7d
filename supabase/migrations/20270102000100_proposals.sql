-- Writes that wait for the athlete's word. Confirming one adds a row of the same id to
-- `coach_actions`, which therefore holds only what really was written.
create table public.coach_proposals (
  id uuid primary key,
  user_id uuid not null default auth.uid() references auth.users on delete cascade,
  session_id text not null,
  question_id text not null,
  -- The version of the answer that shows it.
  answer_id text not null,
  tool text not null,
  arguments jsonb not null,
  shown jsonb not null,
  -- The athlete's local date, which is what "today" means in it.
  proposed_on date not null,
  state text not null default 'pending' check (state in ('pending', 'confirmed', 'declined')),
  created_at timestamptz not null default clock_timestamp(),
  foreign key (user_id, session_id, question_id)
    references public.conversation_messages on delete cascade,
  foreign key (user_id, session_id, answer_id)
    references public.conversation_messages on delete cascade
);

create index on public.coach_proposals (user_id, session_id, question_id);
create index on public.coach_proposals (user_id, session_id, answer_id);

alter table public.coach_proposals enable row level security;

revoke all on public.coach_proposals from anon, authenticated;
grant select on public.coach_proposals to authenticated;
grant select, insert, update, delete on public.coach_proposals to hyrox_app;

create policy "Athletes read their own proposals" on public.coach_proposals
  for select to authenticated using (user_id = (select auth.uid()));
create policy "The server writes an athlete's proposals" on public.coach_proposals
  for all to hyrox_app
  using (user_id = (select auth.uid())) with check (user_id = (select auth.uid()));
