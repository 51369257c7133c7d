-- What merging a workout with its imports must remember.

-- Equal to started_at for as long as that is the server's guess, because only a day was told.
alter table public.workout_logs add column guessed_start timestamptz;

-- Fields that the athlete has edited. An export that agrees with an edit would otherwise hide it.
alter table public.imported_workouts add column edited text[] not null default '{}';

