-- Time zones that Postgres and the server read alike, and dates that can be true.

-- The tz database's name for it, or null. Postgres takes more, and reads it otherwise than people
-- and Python do: 'UTC+2' as west of Greenwich, and 'CET' as having no summer time.
create function private.zone_named(typed text) returns text
language sql stable set search_path = ''
return case upper(typed)
  when 'UTC' then 'UTC'
  when 'CET' then 'Europe/Brussels'
  when 'MET' then 'Europe/Brussels'
  when 'EET' then 'Europe/Athens'
  when 'WET' then 'Europe/Lisbon'
  else (
    select min(name) from pg_catalog.pg_timezone_names
    where lower(name) = lower(typed) and name !~ '^(posix|right/|localtime|Factory)'
  )
end;

create function private.name_zone() returns trigger
language plpgsql security definer set search_path = ''
as $$
begin
  if new.timezone <> 'UTC' and new.timezone is distinct from old.timezone then
    new.timezone = private.zone_named(new.timezone);
    if new.timezone is null then
      raise check_violation using column = 'timezone',
        message = 'That is not a time zone. Use a name like Europe/London.';
    end if;
  end if;
  return new;
end
$$;

-- A stored offset or abbreviation becomes the fixed zone that was meant, where there is one. The
-- rest become UTC, which the server had taken them for. Etc/GMT-2 is two hours east.
with zones as (
  select typed, coalesce(
    private.zone_named(regexp_replace(typed, '^(posix|right)/', '')),
    private.zone_named('Etc/GMT' || to_char(-hours_east, 'FMS99')),
    'UTC'
  ) as name
  from (select distinct timezone from public.athlete_profiles) stored (typed),
    lateral (select coalesce(
      substring(upper(typed) from '^(?:UTC|GMT)? ?([+-]\d\d?)(?::00)?$')::integer,
      (
        select extract(hour from utc_offset)::integer from pg_catalog.pg_timezone_abbrevs
        where abbrev = upper(typed) and extract(minute from utc_offset) = 0
      )
    )) as meant (hours_east)
)
update public.athlete_profiles set timezone = name from zones
where timezone = typed and name <> typed;

-- Only a date that changes is judged, so a race that has since been run blocks nothing.
create function private.check_profile_dates() returns trigger
language plpgsql set search_path = ''
as $$
declare
  today date = timezone(new.timezone, now());
begin
  -- An upsert fires the insert trigger too, with the row that is already stored as its past.
  if tg_op = 'INSERT' then
    select * into old from public.athlete_profiles where user_id = new.user_id;
  end if;
  if new.date_of_birth is distinct from old.date_of_birth
    and extract(year from age(today, new.date_of_birth)) not between 8 and 110
  then
    raise check_violation using column = 'date_of_birth',
      message = 'That date of birth cannot be right. Check the year.';
  end if;
  if new.race_date is distinct from old.race_date then
    if new.race_date < today then
      raise check_violation using column = 'race_date',
        message = 'That race date has passed. Give a race to come.';
    elsif new.race_date > today + 5 * 365 then
      raise check_violation using column = 'race_date',
        message = 'That race date is more than five years away. Check the year.';
    end if;
  end if;
  return new;
end
$$;

create function private.check_result_date() returns trigger
language plpgsql set search_path = ''
as $$
declare
  today date = timezone(
    coalesce((select timezone from public.athlete_profiles where user_id = new.user_id), 'UTC'),
    now()
  );
  raced date = coalesce(new.race_date, make_date(new.race_year, 1, 1));
begin
  if (new.race_date, new.race_year) is distinct from (old.race_date, old.race_year)
    and raced not between '2017-01-01' and today
  then
    raise check_violation using column = 'race_date', message = case when raced > today
      then 'That race date is still to come. Check it.'
      else 'The first HYROX was in 2017. Check the year.' end;
  end if;
  return new;
end
$$;

revoke execute on function private.zone_named, private.name_zone, private.check_profile_dates,
  private.check_result_date from public;

-- Triggers run in the order of their names, and the dates need the zone.
create trigger name_zone before insert or update of timezone on public.athlete_profiles
  for each row execute function private.name_zone();

-- The server holds dates to the same limits itself, but its undo may put back one that has passed.
create trigger refuse_impossible_dates before insert or update on public.athlete_profiles
  for each row when (current_user in ('authenticated', 'service_role'))
  execute function private.check_profile_dates();
create trigger refuse_impossible_dates before insert or update on public.race_results
  for each row when (current_user in ('authenticated', 'service_role'))
  execute function private.check_result_date();
