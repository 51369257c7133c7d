-- Each file here adds a row for the athlete `:athlete` to the tables of one subject.
-- The isolation tests fail for a table that no file fills.
insert into admins (user_id) values (:athlete);
insert into athlete_profiles (user_id) values (:athlete);
insert into conversation_sessions (user_id, id, title) values (:athlete, 'chat', 'Title');
insert into conversation_messages (user_id, session_id, id, role, turn, status)
values (:athlete, 'chat', 'question', 'user', 1, 'complete');
insert into coach_actions (user_id, session_id, question_id, tool, arguments, output, card, undo)
values (:athlete, 'chat', 'question', 'tool', '{}', '{}', '{}', '{}');
insert into workout_logs (user_id, started_at, local_date, type)
values (:athlete, now(), current_date, 'run');
insert into race_results (user_id, race_date, division, total_s)
values (:athlete, current_date, 'open', 5400);
insert into safety_holds (user_id, flags) values (:athlete, '{fever}');
insert into private.idempotency_keys (user_id, key, fingerprint) values (:athlete, 'key', 'hash');
insert into private.quota_windows (user_id, quota, ends_at) values (:athlete, 'quota', now());
insert into coach_proposals
  (id, user_id, session_id, question_id, answer_id, tool, arguments, shown, proposed_on)
values (gen_random_uuid(), :athlete, 'chat', 'question', 'question', 'tool', '{}', '{}', now());
