insert into offered_workouts (user_id, id, local_date, type, prescribed)
values (:athlete, gen_random_uuid(), current_date, 'run', '{}');
