-- Rides, swims and walks as workout types, and the athlete's choice of kilometres or miles.

alter table public.workout_logs
  drop constraint workout_logs_type_check,
  add constraint workout_logs_type_check check (type in (
    'hyrox_simulation', 'run', 'strength', 'hybrid', 'skierg', 'row',
    'ride', 'swim', 'walk', 'technique', 'recovery', 'race', 'other'
  ));

alter table public.athlete_profiles
  add column distance_units text not null default 'km' check (distance_units in ('km', 'mi'));
