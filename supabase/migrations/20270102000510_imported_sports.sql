-- Imports filed rides and swims as 'other', and walks as 'recovery'. Only the title still names
-- the sport, so a workout moves where that is a device's own name for it, and nobody has typed,
-- restored or retyped it.

with sports (type, filed_as, names) as (
  values
    ('ride', 'other', '((indoor|outdoor|virtual|road|gravel|mountain|e-?bike|e-?) ?)?'
      || '(ride|cycling|biking|bike ride)|spinning|bike ?erg|radfahren|fietsen|cykling|sykling'
      || '|cyclisme|ciclismo'),
    ('swim', 'other', '((pool|lap|open water) )?swim(ming)?|(schwimmbad|freiwasser)?schwimmen'
      || '|zwemmen|simning|natation|natación|nuoto'),
    ('walk', 'recovery', '((indoor|outdoor|casual|speed|treadmill) )?walk(ing)?|gehen|wandelen'
      || '|marche|caminar|camminata')
),
named as (
  select w.id, min(s.type) as type
  from public.workout_logs w
  join public.imported_workouts i on (i.user_id, i.workout_id) = (w.user_id, w.id)
  join sports s on s.filed_as = w.type
    and lower(i.supplied ->> 'title')
      ~ ('^((morning|lunch|afternoon|evening|night) )?(' || s.names || ')$')
  where not exists (
    select from public.imported_workouts other
    where (other.user_id, other.workout_id) = (w.user_id, w.id)
      and (other.source in ('typed', 'hyrox_coach') or other.supplied ->> 'type' <> w.type)
  )
  group by w.id
  having count(distinct s.type) = 1
),
-- What was supplied moves too, or the new type would pass for the athlete's own edit.
supplies as (
  update public.imported_workouts i set supplied = jsonb_set(supplied, '{type}', to_jsonb(n.type))
  from named n where i.workout_id = n.id
)
update public.workout_logs w set type = n.type from named n where w.id = n.id;
