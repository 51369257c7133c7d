-- Deleting an athlete's document takes it out of their chats. A trigger does it, since a document
-- also goes when its file leaves Storage, with no request to the server.

alter table public.conversation_messages
  -- It was being written when a document was deleted, so its last save adds nothing.
  add column sealed boolean not null default false;

-- What gives a text away when it is found in another: a word that the shared knowledge seldom
-- uses, two words together unless any training chat has both, and three with a figure among them.
create function private.marks_of(words text) returns text[]
language plpgsql stable set search_path = '' set plan_cache_mode = force_generic_plan set jit = off
as $$
declare
  everyday text[] := tsvector_to_array(to_tsvector('pg_catalog.english', '
    train session workout exercise work run race day week time hour minute goal gym left right feel
    bad good fine usually never often new old first last next easy hard heavy light fast slow
    strength weight kg lb km m station sled push pull lunge sandbag wall ball burpee broad jump row
    skierg farmers carry squat eat start finish open pro doubles relay men women every year month
    hyrox set rep rest pace keep use get go make take need help like one two also would could today'));
begin
  return array(
    with word as (
      select lexeme, place, lexeme = any (everyday) or lexeme ~ '^\d{1,3}$' as is_everyday
      from unnest(private.terms_of(regexp_replace(words, '\[[\d, ]+\]', '', 'g'))),
        unnest(positions) place
    ), phrase as (
      select lexeme, is_everyday, lead(is_everyday) over w as next_is_everyday,
        lexeme || ' ' || lead(lexeme) over w as two,
        lexeme || ' ' || lead(lexeme) over w || ' ' || lead(lexeme, 2) over w as three
      from word window w as (order by place)
    )
    select lexeme from (select distinct lexeme from word where not is_everyday) word
    where not exists (
      select from private.knowledge_terms term
      where term.lexeme = word.lexeme
        and term.chunk_count > (select greatest(chunk_count / 30, 3) from private.knowledge_totals)
      offset 0)
    union select two from phrase where two is not null and not (is_everyday and next_is_everyday)
    union select three from phrase where three ~ '\d'
  );
end
$$;

-- An object's keys are searched by halves, which makes it the set to keep marks in.
create function private.mark_set(marks text[]) returns jsonb
language sql immutable set search_path = ''
return coalesce(jsonb_object(marks, marks), '{}');

-- Without the prose that has one of the marks. Ids, dates and codes have no spaces, and stay.
create function private.without_marked(value jsonb, marks jsonb, key text default '') returns jsonb
language plpgsql stable set search_path = ''
as $$
begin
  if jsonb_typeof(value) = 'object' then
    return (
      select coalesce(jsonb_object_agg(k, private.without_marked(v, marks, k)), '{}')
      from jsonb_each(value) entry (k, v));
  elsif jsonb_typeof(value) = 'array' then
    return to_jsonb(array(
      select private.without_marked(v, marks, key) from jsonb_array_elements(value) item (v)));
  elsif jsonb_typeof(value) = 'string' and key <> 'area' and (key = 'note' or value #>> '{}' ~ '\s')
    and marks ?| private.marks_of(value #>> '{}') then
    return case key when 'note' then 'null' else '"…"' end;
  end if;
  return value;
end
$$;

-- The coach with no model quotes a document word for word, under a line that names it.
create function private.without_quotes(answer text, numbers integer[]) returns text
language sql immutable set search_path = ''
return regexp_replace(
  answer,
  'From your document “[^\n]*” (\[(?:' || array_to_string(numbers, '|') || ')\]):\n(?:\n>[^\n]*)+',
  'From a document that you have deleted \1.', 'g'
);

-- An answer's sources that came from the deleted document. Older answers name no document: their
-- source is safe while its chunk, or else a document of its name, is still there.
create function private.deleted_sources(
  answer public.conversation_messages, document uuid, document_name text
) returns table (number integer, words text)
language sql stable set search_path = ''
as $$
  select number, concat_ws(E'\n', part ->> 'title', source ->> 'section', source ->> 'text')
  from jsonb_path_query(
      answer.parts, '$[*] ? (@.providerMetadata.hyrox.scope == "mine")') part,
    jsonb_extract_path(part, 'providerMetadata', 'hyrox') source,
    cast(part ->> 'sourceId' as integer) number
  where source ? 'text' and case
    when source ? 'document_id' then source ->> 'document_id' = document::text
    else source ->> 'source' not like 'Weekly training review, %'
      and not exists (
        select from public.user_knowledge_chunks chunk
        where chunk.id = substring(answer.chunk_ids[number], '^mine-(\d+)$')::bigint
          and chunk.user_id = answer.user_id and chunk.document_id is distinct from document)
      and not exists (
        select from public.document_uploads d
        where d.user_id = answer.user_id and d.name = source ->> 'source'
          and d.name is distinct from document_name
          and (d.origin = 'note' or d.created_at <= answer.created_at))
  end
$$;

-- Parts keep their places, so that citations and a stream that is being followed still fit.
create function private.cleared_parts(parts jsonb, numbers integer[], marks jsonb) returns jsonb
language sql stable set search_path = ''
return to_jsonb(array(
  select case
    when part ->> 'type' = 'reasoning' then part || '{"text": ""}'
    when part ->> 'type' = 'text'
      then part || jsonb_build_object('text', private.without_quotes(part ->> 'text', numbers))
    when part ->> 'type' <> 'source-document' then private.without_marked(part, marks)
    when (part ->> 'sourceId')::integer = any (numbers) then part || '{
      "title": "Deleted document", "filename": "Deleted document",
      "providerMetadata": {"hyrox": {
        "scope": "mine", "source": "Deleted document", "text": "", "document_id": ""}}}'
    else part end
  from jsonb_array_elements(parts) part
));

-- The marks of the sentences in which an answer speaks from what it was shown; null if it does not.
-- An answer to a question about it counts whole: "It was 11" shares no word with anything.
create function private.marks_spoken(
  answer public.conversation_messages, question text, numbers integer[], shown jsonb
) returns text[]
language plpgsql stable set search_path = ''
as $$
declare
  citation text := '\[(\d+, ?)*(' || array_to_string(numbers || 0, '|') || ')(, ?\d+)*\]';
  spoken text := concat_ws(E'\n', answer.content, (
    select string_agg(given #>> '{}', E'\n')
    from jsonb_path_query(answer.parts, 'strict $[*] ? (exists(@.input)).input.**') given
    where jsonb_typeof(given) = 'string'));
  asked text[] := private.marks_of(question);
  elsewhere text[];
  telling text;
begin
  if not (spoken ~ citation or shown ?| asked or shown ?| private.marks_of(spoken)) then
    return null;
  end if;
  elsewhere := array(
    select unnest(private.marks_of(part #>> '{providerMetadata,hyrox,text}'))
    from jsonb_path_query(answer.parts, '$[*] ? (@.type == "source-document")') part
    where (part ->> 'sourceId')::integer <> all (numbers)
      and strpos(spoken, '[' || (part ->> 'sourceId') || ']') > 0);
  shown := shown - elsewhere;
  select string_agg(sentence, E'\n') into telling
  from string_to_table(regexp_replace(spoken, '([.!?]) +([^[ ])', E'\\1\n\\2', 'g'), E'\n') sentence
  where sentence ~ citation or shown ?| private.marks_of(sentence);
  if telling is null and not (shown ?| asked or shown ?| private.marks_of(spoken)) then
    return null;
  end if;
  return array(select unnest(private.marks_of(coalesce(telling, spoken))) except select unnest(elsewhere));
end
$$;

-- Takes messages out of history, search and facts, and has their chat summarised anew.
create function private.withhold_messages(athlete uuid, chat text, ids text[]) returns void
language sql set search_path = ''
as $$
  update public.conversation_messages set withheld = true
  where user_id = athlete and session_id = chat and id = any (ids);
  delete from public.memory_turns
  where user_id = athlete and session_id = chat and message_id = any (ids);
  delete from public.memories
  where user_id = athlete and session_id = chat and message_id = any (ids) and edited_at is null;
  update public.conversation_sessions
  set summary = null, summary_turn = 0, memory_revision = memory_revision + 1, title = coalesce((
    select left(content, 60) from public.conversation_messages
    where user_id = athlete and session_id = chat and role = 'user' and not withheld
    order by turn limit 1), 'Chat')
  where user_id = athlete and id = chat;
  select private.enqueue_job(athlete, 'summarize', chat, '{}');
$$;

-- Follows the document through the athlete's messages, in the order in which they were written.
create function private.forget_document(
  athlete uuid, document uuid, document_name text, added_at timestamptz
) returns void
language plpgsql set search_path = '' set jit = off
as $$
declare
  step record;
  message public.conversation_messages;
  question public.conversation_messages;
  numbers integer[];
  shown jsonb;
  spoken text[];
  -- The marks of all that the coach has said from it, and of the athlete's own words before that.
  said jsonb := '{}';
  own text[] := '{}';
  news jsonb := '{}';
  -- The ids to withhold, by chat.
  reached jsonb := '{}';
  in_profile boolean := false;
  second_hand boolean;
  echoed boolean;
  ever_echoed boolean := false;
begin
  for step in
    select session_id, id, recalled_chats, model,
      latency_ms is null or chunk_ids::text like '%mine-%' as may_quote,
      -- Its prompt held sources that it never came to show.
      (status <> 'complete' or metadata ? 'notice') and created_at >= added_at as broke_off
    from public.conversation_messages
    where user_id = athlete and role = 'assistant' order by created_at, turn, version
  loop
    second_hand := in_profile or reached ?| (step.recalled_chats || step.session_id)
      or (step.broke_off and reached <> '{}')
      -- With no model the coach notes no chats, and recalls only the athlete's words.
      or (ever_echoed and step.model is not distinct from 'grounded');
    continue when not (second_hand or step.may_quote or step.broke_off);
    select * into message from public.conversation_messages
    where user_id = athlete and session_id = step.session_id and id = step.id;
    select coalesce(array_agg(number), '{}'), private.mark_set(private.marks_of(string_agg(words, E'\n')))
    into numbers, shown from private.deleted_sources(message, document, document_name);
    continue when not (second_hand or step.broke_off or numbers <> '{}');
    select * into question from public.conversation_messages
    where user_id = athlete and session_id = message.session_id and turn = message.turn
      and role = 'user';

    echoed := reached ? message.session_id and news ?| private.marks_of(question.content);
    ever_echoed := ever_echoed or echoed;
    if second_hand then
      shown := case shown when '{}' then said else shown || said end;
    end if;
    spoken := private.marks_spoken(message, question.content, numbers, shown);
    if message.sealed and not message.withheld then
      -- Its sources may not be saved yet, so whatever it wrote is in doubt.
      spoken := coalesce(spoken, '{}') || array(
        select unnest(private.marks_of(note #>> '{}'))
        from public.coach_actions, jsonb_path_query(arguments, 'strict $.**.note', silent => true) note
        where user_id = athlete and session_id = message.session_id and question_id = question.id);
    end if;

    if spoken is not null or echoed then
      own := array(
        select unnest(own) union
        select unnest(private.marks_of(m.content)) from public.conversation_messages m
        where m.user_id = athlete and m.session_id = message.session_id and m.role = 'user'
          and (m.turn = message.turn and not echoed
            or m.turn < message.turn and not reached ? m.session_id)
        union
        select unnest(private.marks_of(fact.text)) from public.memories fact
        where reached = '{}' and fact.user_id = athlete and fact.said_at < message.created_at);
      said := said || private.mark_set(spoken);
      news := said - own;
      reached := reached || jsonb_build_object(
        message.session_id,
        coalesce(reached -> message.session_id, '[]') || to_jsonb(array_remove(
          array[message.id, case when echoed then question.id end], null)));
      shown := (shown || said) - own;
      in_profile := private.clear_actions(question, shown) or in_profile;
    else
      shown := case when in_profile or message.parts @> '[{"type": "tool-confirm"}]'
        then news else '{}' end;
    end if;

    update public.conversation_messages set prompt = null, rounds = '[]',
      parts = private.cleared_parts(parts, numbers, shown),
      content = private.without_quotes(content, numbers)
    where user_id = athlete and session_id = message.session_id and id = message.id;
  end loop;

  perform private.withhold_messages(athlete, chat, array(select jsonb_array_elements_text(ids)))
  from jsonb_each(reached) listed (chat, ids);
end
$$;

-- Clears what one turn's tools were given and gave back. True if that had reached the profile,
-- where an injury keeps its area, since workouts are checked against it, and loses its note.
create function private.clear_actions(question public.conversation_messages, marks jsonb)
returns boolean
language plpgsql set search_path = ''
as $$
declare
  notes jsonb := private.mark_set(array(
    select mark from public.coach_actions,
      jsonb_path_query(arguments, '$.injuries[*].note ? (@.type() == "string")') note,
      unnest(private.marks_of(note #>> '{}')) mark
    where (user_id, session_id, question_id) = (question.user_id, question.session_id, question.id)
      and marks ? mark));
begin
  update public.coach_actions set
    arguments = private.without_marked(arguments, marks),
    output = private.without_marked(output, marks), card = private.without_marked(card, marks)
  where (user_id, session_id, question_id) = (question.user_id, question.session_id, question.id);
  -- A card that no longer shows what it would save cannot be agreed to.
  update public.coach_proposals set
    arguments = private.without_marked(arguments, marks),
    shown = private.without_marked(shown, marks),
    state = case state when 'pending' then 'declined' else state end
  where (user_id, session_id, question_id) = (question.user_id, question.session_id, question.id)
    and (arguments, shown)
      <> (private.without_marked(arguments, marks), private.without_marked(shown, marks));
  if notes = '{}' then
    return false;
  end if;
  update public.athlete_profiles set injuries = private.without_marked(injuries, notes)
  where user_id = question.user_id;
  -- Later changes list every injury, and undoing one would bring the note back.
  update public.coach_actions set undo = private.without_marked(undo, notes),
    output = private.without_marked(output, notes), card = private.without_marked(card, notes)
  where user_id = question.user_id and tool = 'update_profile' and created_at >= question.created_at;
  update public.coach_proposals set shown = private.without_marked(shown, notes)
  where user_id = question.user_id and tool = 'update_profile' and created_at >= question.created_at;
  return true;
end
$$;

-- It has its owner's rights, since Storage and the worker may not write an athlete's chats. No role
-- can call it or the functions above: the only way in is to delete a row that one may delete.
create function private.on_document_deleted() returns trigger
language plpgsql security definer set search_path = ''
as $$
begin
  -- With the account, the chats go too.
  if not exists (select from auth.users where id = old.user_id) then
    return null;
  end if;
  perform pg_advisory_xact_lock(hashtextextended('memory ' || old.user_id, 0));
  perform pg_advisory_xact_lock(hashtextextended('documents ' || old.user_id, 0));
  perform from public.conversation_sessions where user_id = old.user_id for no key update;
  -- Stopped, so that it can run no more tools on what it has read.
  update public.conversation_messages set status = 'stopped', sealed = true
  where user_id = old.user_id and role = 'assistant' and latency_ms is null
    and (status = 'running' or status = 'stopped' and heartbeat_at > now() - interval '1m');
  perform private.forget_document(old.user_id, old.id, old.name, old.created_at);
  return null;
end
$$;

create trigger forget_document after delete on public.document_uploads
  for each row when (old.user_id is not null and old.origin <> 'note')
  execute function private.on_document_deleted();

-- A turn that began during a deletion would still see the document, and be missed by it.
create function private.wait_for_deletions() returns trigger
language plpgsql set search_path = ''
as $$
begin
  perform pg_advisory_xact_lock_shared(hashtextextended('documents ' || new.user_id, 0));
  return new;
end
$$;

create trigger wait_for_deletions before insert on public.conversation_sessions
  for each row execute function private.wait_for_deletions();

create function private.keep_sealed_answer() returns trigger
language plpgsql set search_path = ''
as $$
begin
  new.parts := old.parts;
  new.content := old.content;
  new.prompt := null;
  new.rounds := '[]';
  return new;
end
$$;

-- Only the last save sets the latency. The safety reply is fixed text, and is always kept.
create trigger keep_sealed_answer before update of latency_ms on public.conversation_messages
  for each row when (old.sealed and new.model is distinct from 'safety')
  execute function private.keep_sealed_answer();

revoke execute on function private.marks_of, private.mark_set, private.without_marked,
  private.without_quotes, private.deleted_sources, private.cleared_parts, private.marks_spoken,
  private.withhold_messages, private.forget_document, private.clear_actions,
  private.on_document_deleted, private.wait_for_deletions, private.keep_sealed_answer from public;

-- Documents that were deleted before there was a trigger.
select private.forget_document(user_id, null, null, 'infinity')
from (
  select distinct user_id from public.conversation_messages where chunk_ids::text like '%mine-%'
) athletes;
