-- Versions, and deletions that last. Triggers keep both, so they hold for the Data API and imports.

alter table public.workout_logs
  add column version bigint not null default 1 check (version > 0),
  -- A digest of the last whole write, by which a late retry of it is known.
  add column last_put text check (length(last_put) <= 64);

-- A set's id need only be unique in its workout, so a workout can be copied as it was read.
alter table public.workout_sets
  add column step text check (length(step) <= 80),
  drop constraint workout_sets_pkey,
  add primary key (id, workout_id, user_id);

-- Only as much of a deleted workout as an import needs to know it again.
create table public.deleted_workouts (
  user_id uuid not null references auth.users on delete cascade,
  id uuid not null,
  version bigint not null,
  started_at timestamptz not null,
  utc_offset_s integer not null,
  local_date date not null,
  type text not null,
  completed boolean not null,
  duration_s integer,
  distance_m double precision,
  -- Those of its rows in imported_workouts.
  fingerprints text[] not null default '{}',
  -- It went with the import or the chat card that made it, so an import may bring its like again.
  undone boolean not null default false,
  deleted_at timestamptz not null default now(),
  primary key (user_id, id)
);

create table public.deleted_sets (
  user_id uuid not null default auth.uid() references auth.users on delete cascade,
  workout_id uuid not null,
  id uuid not null,
  primary key (user_id, workout_id, id)
);

create function private.count_workout_version() returns trigger
language plpgsql set search_path = ''
as $$
declare
  unseen text[] := '{updated_at, last_put, guessed_start}';
begin
  new.version = old.version + (to_jsonb(new) - unseen <> to_jsonb(old) - unseen)::integer;
  return new;
end
$$;

create function private.note_deleted_workout() returns trigger
language plpgsql security definer set search_path = ''
as $$
begin
  -- With the account, the notes go too.
  insert into public.deleted_workouts (
    user_id, id, version, started_at, utc_offset_s, local_date, type, completed, duration_s,
    distance_m, fingerprints)
  select id, old.id, old.version, old.started_at, old.utc_offset_s, old.local_date, old.type,
    old.completed, old.duration_s, old.distance_m, array(
      select fingerprint from public.imported_workouts
      where user_id = old.user_id and workout_id = old.id)
  from auth.users where id = old.user_id;
  return old;
end
$$;

-- It runs after the write, which has by then waited for any deletion of the same id to commit.
-- The Data API answers PT410 with 410.
create function private.refuse_deleted_workout() returns trigger
language plpgsql security definer set search_path = ''
as $$
begin
  if exists (select from public.deleted_workouts where user_id = new.user_id and id = new.id) then
    raise sqlstate 'PT410' using message = 'This workout was deleted.';
  end if;
  return null;
end
$$;

create function private.follow_sets() returns trigger
language plpgsql security definer set search_path = ''
as $$
declare
  changed uuid[];
  -- The server keeps these up by itself, and they are no edit.
  derived text[] := '{exercise_key, key_is_guess, local_date, started_at, completed}';
begin
  if tg_op = 'DELETE' then
    changed := array(select workout_id from old_sets);
    insert into public.deleted_sets (user_id, workout_id, id)
    select user_id, workout_id, id from old_sets gone
    where (select true from public.workout_logs where id = gone.workout_id)
      and (select true from auth.users where id = gone.user_id)
    on conflict do nothing;
  elsif exists (
    select from new_sets s where (
      select true from public.deleted_sets d
      where (d.user_id, d.workout_id, d.id) = (s.user_id, s.workout_id, s.id))
  ) then
    raise sqlstate 'PT410' using message = 'This set was deleted.';
  elsif tg_op = 'INSERT' then
    changed := array(select workout_id from new_sets);
  else
    changed := array(
      select workout_id from (select * from old_sets union all select * from new_sets) s
      group by workout_id, to_jsonb(s) - derived having count(*) = 1);
  end if;
  -- Nobody else has yet seen a workout that this transaction made.
  update public.workout_logs w set version = version + 1
  where id = any (array(select distinct unnest(changed))) and created_at <> now()
    and (select true from auth.users where id = w.user_id);
  return null;
end
$$;

revoke execute on function private.count_workout_version, private.note_deleted_workout,
  private.refuse_deleted_workout, private.follow_sets from public;

-- Triggers run in the order of their names, and this one must see what the others have filled in.
create trigger version_workout before update on public.workout_logs
  for each row execute function private.count_workout_version();
create trigger note_deleted before delete on public.workout_logs
  for each row execute function private.note_deleted_workout();
create trigger refuse_deleted after insert or update of id on public.workout_logs
  for each row execute function private.refuse_deleted_workout();
create trigger follow_inserts after insert on public.workout_sets
  referencing new table as new_sets execute function private.follow_sets();
create trigger follow_updates after update on public.workout_sets
  referencing old table as old_sets new table as new_sets execute function private.follow_sets();
create trigger follow_deletes after delete on public.workout_sets
  referencing old table as old_sets execute function private.follow_sets();

alter table public.deleted_workouts enable row level security;
alter table public.deleted_sets enable row level security;
grant select on public.deleted_workouts, public.deleted_sets to authenticated;
grant select, insert, update, delete on public.deleted_workouts, public.deleted_sets to hyrox_app;

create policy "Athletes read which workouts they deleted" on public.deleted_workouts
  for select to authenticated using (user_id = (select auth.uid()));
create policy "Athletes read which sets they deleted" on public.deleted_sets
  for select to authenticated using (user_id = (select auth.uid()));
create policy "The server keeps an athlete's deleted workouts" on public.deleted_workouts
  for all to hyrox_app
  using (user_id = (select auth.uid())) with check (user_id = (select auth.uid()));
create policy "The server keeps an athlete's deleted sets" on public.deleted_sets
  for all to hyrox_app
  using (user_id = (select auth.uid())) with check (user_id = (select auth.uid()));
