insert into deleted_workouts
  (user_id, id, version, started_at, utc_offset_s, local_date, type, completed)
values (:athlete, gen_random_uuid(), 1, now(), 0, current_date, 'run', true);
insert into deleted_sets values (:athlete, gen_random_uuid(), gen_random_uuid());
