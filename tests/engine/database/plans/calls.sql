-- One call, on a few rows, of each function that pin_plans names and of some that need no pin.
-- `@` is the function, and plans.aim has the arguments.
create table plans.calls (name name primary key, call text not null, preparation text);
insert into plans.calls values
    ('record_repeats', $$select @('placed', array_agg(gen_random_uuid()), array_agg(n::text), array_agg('{}'::jsonb), false)
       from generate_series(1, 20) n$$, null),
    ('invoke_task', $$select @('keyed', p_dedupe_key => 'same') from generate_series(1, 2)$$, null),
    ('run_matcher', $$select @(10)$$, null),
    ('run_matcher_lane', $$select @(kind, 'paid', 3) from unnest('{dispatch,look_back}'::text[]) kind$$, null),
    ('unsubscribe', $$select @(waits) from plans.aim$$, null),
    ('give_up_matching', $$select @('look_back', '', waits[1]::text, 'refused') from plans.aim$$,
     $$delete from signalbox.internal_queue; insert into signalbox.new_waits select waits[1] from plans.aim$$),
    ('claim_jobs', $$select @('worker', null, '{}', 10, '1h')$$, null),
    ('follow_up_executions', $$select @()$$,
     $$insert into signalbox.execution_notes (execution_id, what) select unnest(array[jobs[1], waiting[1], jobs[2], finished[1]]),
              unnest('{cancel,cancel,wake,disarm}'::text[]) from plans.aim;
       select signalbox.invoke_task('keyed')$$),
    ('renew_jobs', $$select @(array_fill(jobs[1], '{20}'), array_fill(tokens[1], '{20}'), '1h') from plans.aim$$, null),
    ('take_spans', $$select @(100)$$,
     $$select signalbox.keep_tracing(1, true);
       insert into signalbox.span_queue (queued_at, kind, ids, effect_ids, tokens)
       select now(), kind, jobs, sends, array_fill(1, array[cardinality(sends)])
       from plans.aim, unnest('{dispatch,execution,attempt}'::text[]) kind$$),
    ('stopped_jobs', $$select @(jobs, tokens) from plans.aim$$, null),
    ('release_jobs', $$select @(array_fill(jobs[1], '{20}'), array_fill(tokens[1], '{20}'), true) from plans.aim$$, null),
    ('defer_job', $$select @(jobs[1], tokens[1], 'pay', 'locked') from plans.aim$$, null),
    ('fail_job', $$select @(jobs[1], tokens[1], 'pay', 'broken', null) from plans.aim$$, null),
    ('complete_jobs', $$select @(jobs, tokens, '{}') from plans.aim$$, null),
    ('record_passes', $$select @(jobs, tokens, (
         select jsonb_agg(action || jsonb_build_object('execution_id', jobs[n], 'token', tokens[n], 'key', gen_random_uuid()))
         from (values (1, '{"kind": "emit", "step": "tell", "name": "told", "run": 0}'::jsonb), (1, '{"kind": "complete"}'),
                      (2, '{"kind": "wait", "step": "pay", "value": [{"event": "paid", "filter": {"n": 0}}]}'),
                      (3, '{"kind": "round", "step": "loop", "value": {}, "steps": ["tell"]}'),
                      (3, '{"kind": "sleep", "step": "rest", "span": "1h"}'),
                      (3, '{"kind": "park", "step": "rest", "name": "time", "steps": ["rest"]}')) actions(n, action))) from plans.aim$$, null),
    ('record_together', $$select @(jobs, tokens, '{work,work,work}', (
         select jsonb_agg(jsonb_build_object('kind', 'step', 'step', 'work', 'execution_id', id, 'token', token))
         from unnest(jobs, tokens) held(id, token))) from plans.aim$$, null),
    ('record_actions', $$select @(jobs[n], tokens[n], jsonb_build_array(
             action || jsonb_build_object('execution_id', jobs[n], 'token', tokens[n])))
         from plans.aim, (values
             (1, '{"kind": "step", "step": "work", "value": 1}'::jsonb),
             (1, '{"kind": "emit", "step": "tell", "name": "told", "value": {}, "dedupe_key": "key"}'),
             (1, '{"kind": "deliver", "step": "send", "name": "ordered", "message": "text"}'),
             (1, '{"kind": "deadline", "span": "1h"}'),
             (1, '{"kind": "call", "step": "ask", "name": "hook", "flag": false}'),
             (1, '{"kind": "answer", "step": "ask", "value": {"status": "timed_out", "error": "late"}}'),
             (2, '{"kind": "invoke", "step": "part", "name": "keyed", "value": {}}'),
             (3, '{"kind": "wait", "step": "either",
                   "value": [{"event": "paid", "filter": {"n": 0}}, {"event": "paid", "filter": {"n": -1}}]}')) actions(n, action)$$, null),
    ('start_sends', $$select @('worker', generation, '[]', null, 8, array(select id from signalbox.channels)) from signalbox.catalog$$,
     $$select signalbox.dispatch_events(6)$$),
    ('send_contents', $$select @(array_fill(sends[1], '{20}')) from plans.aim$$, null),
    ('claims_on', $$select @(hook) from plans.aim$$, null),
    ('next_effect_due', $$select @(hook, '-infinity') from plans.aim$$, null),
    ('settle_effects', $$select @('worker', (
         select jsonb_agg(jsonb_build_object('id', id, 'token', 1, 'outcome', outcome, 'error', outcome))
         from unnest(sends, '{delivered,rejected,unclear}'::text[]) a(id, outcome))) from plans.aim$$, null),
    ('renew_effect_leases', $$select @('worker', sends, send_tokens) from plans.aim$$, null),
    ('held_effects', $$select @(sends) from plans.aim$$, null),
    ('reclaim_expired_leases', $$select @(null)$$,
     $$update signalbox.open_effects set lease_until = now() - interval '1h' where effect_id = (select sends[1] from plans.aim)$$),
    ('doubt_forgotten_effects', $$select @()$$,
     $$update signalbox.open_effects set owner = null, lease_until = null, unclear_since = now() - interval '2 days'
       where effect_id = (select sends[1] from plans.aim)$$),
    ('expire_effects', $$select @()$$,
     $$update signalbox.open_effects set owner = null, lease_until = null, expires_at = now() where effect_id = (select sends[1] from plans.aim)$$),
    ('claim_questions', $$select @('{}')$$, null),
    ('settle_by_receipts', $$select @()$$,
     $$insert into signalbox.early_receipts select id, event_id from signalbox.effect_ledger where effect_key = (select ambiguous[1] from plans.aim)$$),
    ('plan_maintenance', $$select @(queue, '{"now": "infinity"}', 5) from unnest('{internal,default}'::text[]) queue$$,
     $$select set_config('signalbox.fake_now', (now() + '60 days')::text, true)$$),
    ('lock_history', $$select @(events, finished, delivered) from plans.aim$$, null),
    ('remove_history', $$select @(events, finished, delivered) from plans.aim$$, null),
    ('decide', $$select @('test', 'resolve', decision, 'operator', array[key], 'seen')
       from plans.aim, unnest(ambiguous, '{delivered,resend,discard}'::text[]) d(key, decision)$$, null),
    ('reopen_effects', $$select @(discarded, 'too early') from plans.aim$$, null),
    ('plan_replay', $$select @(events) from plans.aim$$, null),
    ('replay_events', $$select @(events) from plans.aim$$, null),
    ('retry_dispatch', $$select @(events) from plans.aim$$,
     $$insert into signalbox.dispatch_failures (event_id, error, failed_at) select unnest(events), 'broken', now() from plans.aim$$),
    ('cancel_executions', $$select @(jobs || waiting) from plans.aim$$, null),
    ('retry_executions', $$select @(failed, p_latest => true) from plans.aim$$, null),
    ('resume_wait', $$select @(waiting[1], 'pay', signalbox.emit_event('paid')) from plans.aim$$, null),
    ('time_out_waits', $$select @(waits) from plans.aim$$, null),
    ('index_stored_subjects', $$select @(3)$$,
     $$insert into signalbox.subject_backlog values ('placed', 'infinity', 0) on conflict do nothing$$),
    ('erase_from_events', $$select @(array(select row(id, null, null, true, null, null)::signalbox.erasure from unnest(events) id), events, null)
       from plans.aim$$, null),
    ('end_erased_work', $$select @(array(select row(null, null, null, id, true)::signalbox.descendant from unnest(delivered) id), 'ana')
       from plans.aim$$, null),
    ('live_work', $$select @()$$, null),
    ('pending_work', $$select @()$$, null),

    ('changed_routes', $$select @(compiled -> 'routes') from signalbox.definition_revisions$$, null),
    ('erase_about', $$select @('order', '1', 'n')$$, null),
    ('erase_field', $$select @(events, 'n', 'n') from plans.aim$$, null),
    ('findings', $$select @()$$, null),
    ('near_misses', $$select @(waiting[1]) from plans.aim$$, null),
    ('restart_timers', $$select @(true)$$, null),
    ('wanted_events', $$select @()$$, null);

create function plans.rows_read_so_far() returns bigint language sql as $$
    select sum(pg_stat_get_xact_tuples_returned(oid)) from pg_class where relnamespace = 'signalbox'::regnamespace
$$;

-- Makes the call of p_name, on the function of that name in p_schema, takes it back, and returns how many rows it read.
create function plans.rows_read(p_name name, p_schema name) returns bigint language plpgsql as $$
declare
    v_call plans.calls;
    v_rows bigint;
begin
    select * into strict v_call from plans.calls where name = p_name;
    execute coalesce(v_call.preparation, '');
    v_rows := plans.rows_read_so_far();
    execute replace(v_call.call, '@', format('%I.%I', p_schema, p_name));
    v_rows := plans.rows_read_so_far() - v_rows;
    raise sqlstate 'UNDO0';
exception when sqlstate 'UNDO0' then
    return v_rows;
end
$$;

-- Puts a copy of each function that has a call into a new schema, without the settings that match p_settings.
create function plans.copy_without(p_schema name, p_settings text) returns void language plpgsql as $$
declare
    v_definition text;
begin
    execute format('create schema %I', p_schema);
    for v_definition in
        select pg_get_functiondef(oid) from pg_proc
        where pronamespace = 'signalbox'::regnamespace and proname in (select name from plans.calls)
    loop
        execute regexp_replace(regexp_replace(v_definition, 'signalbox', p_schema), format('\n SET (%s) TO [^\n]*', p_settings), '', 'g');
    end loop;
end
$$;
