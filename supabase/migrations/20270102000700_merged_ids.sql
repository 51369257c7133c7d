-- The typed workout that took this import in. Another device may still write to the old id.
alter table public.deleted_workouts add column merged_into uuid;
