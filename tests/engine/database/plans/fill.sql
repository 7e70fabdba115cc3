-- The tables' contents for PlanTest.
create schema plans;
create sequence plans.numbers;

-- The few rows that the calls act on.
create table plans.aim (
    events uuid[], jobs uuid[], tokens bigint[], failed uuid[], finished uuid[], waiting uuid[], waits bigint[],
    sends bigint[], send_tokens bigint[], ambiguous text[], discarded text[], delivered bigint[], hook integer);

create function plans.emit(p_name text, p_count integer) returns uuid[] language sql as $$
    select array(select signalbox.emit_events(p_name, payloads, keys)
                 from (select array_agg(jsonb_build_object('n', n)) as payloads, array_agg(n::text) as keys
                       from (select nextval('plans.numbers') as n from generate_series(1, p_count)) numbers) batch)
$$;

create function plans.catch_up() returns void language plpgsql as $$
begin
    while signalbox.run_matcher() > 0 loop
    end loop;
    perform signalbox.follow_up_executions(), signalbox.release_in_order() from generate_series(1, 10);
end
$$;

-- Claims p_count orders, ends their passes with p_actions, and returns them. A wait is for the order's own payment.
create function plans.pass(p_count integer, p_actions jsonb) returns uuid[] language plpgsql as $$
declare
    v_ids     uuid[];
    v_tokens  bigint[];
    v_actions jsonb;
begin
    with claimed as materialized (select * from signalbox.claim_jobs('filler', '{default}', '{}', p_count, '1h'))
    select array_agg(execution_id), array_agg(token),
           (select jsonb_agg(action || jsonb_build_object('execution_id', execution_id, 'token', token, 'key', gen_random_uuid(),
                                                          'value', case action ->> 'kind' when 'wait' then awaited else filter end))
            from claimed, jsonb_array_elements(p_actions) action, jsonb_build_object('n', input::jsonb -> 'n') filter,
                 jsonb_build_array(jsonb_build_object('event', 'paid', 'filter', filter)) awaited)
    into v_ids, v_tokens, v_actions from claimed;
    perform signalbox.record_passes(v_ids, v_tokens, v_actions) where v_actions is not null;
    return v_ids;
end
$$;

-- Moves effects as an attempt or an operator would, and returns them.
create function plans.move(p_ids bigint[], p_status text) returns bigint[] language sql as $$
    select signalbox.move_effects(array(
        select row(id, p_status, case p_status when 'discarded' then 'operator' else 'attempt' end, 'filled', null, null, null)::signalbox.effect_move
        from unnest(p_ids) id));
    update signalbox.open_effects set settled_at = now() - interval '1 minute' where effect_id = any (p_ids) and settled_at is not null;
    update signalbox.open_failures set at = at - interval '1 minute' where effect_id = any (p_ids);
    delete from signalbox.internal_queue where name like 'signalbox.%';
    select p_ids
$$;

-- Gives the first p_count of the hook's pending effects an owner and an attempt.
create function plans.claim(p_count integer) returns bigint[] language sql as $$
    with changed as (
        update signalbox.open_effects
        set owner = 'worker', attempts = 1, token = 1, sending_at = now(), ever_unclear = false, lease_until = now() + '1h'
        where effect_id in (select effect_id from signalbox.open_effects
                            where channel_id = signalbox.channel_id('hook') and waits_for = 'worker' and owner is null
                            order by due_at, effect_id limit p_count)
        returning effect_id
    ), attempts as (
        insert into signalbox.effect_attempts (effect_id, token, started_at, finished_at, outcome, worker)
        select effect_id, 0, now(), now(), 'not_sent', 'filler' from changed
    )
    select array_agg(effect_id) from changed
$$;

-- Adds p_count or more of every sort of row, and aims at three of each.
create function plans.fill(p_count integer) returns void language plpgsql as $$
declare
    c_wait constant jsonb := '[{"kind": "wait", "step": "pay", "span": "1h"}]';
    v_aim  plans.aim;
    v_ids  uuid[];
    v_sent bigint[];
begin
    v_aim.hook := signalbox.channel_id('hook');
    v_aim.events := (plans.emit('placed', 7 * p_count))[:3];
    perform plans.emit('noted', p_count), plans.emit('paid', p_count), plans.catch_up();
    perform signalbox.emit_events('placed', array_agg(payload), array_agg(dedupe_key))
    from (select * from signalbox.event_log where name = 'placed' limit p_count) repeated;

    v_ids := plans.pass(p_count, '[{"kind": "emit", "step": "tell", "name": "told", "run": 0}, {"kind": "complete"}]');
    v_aim.finished := v_ids[:3];
    v_aim.waiting := (plans.pass(p_count, c_wait))[:3];
    v_aim.waits := array(select id from signalbox.event_subscriptions where execution_id = any (v_aim.waiting));
    v_aim.failed := (plans.pass(p_count, '[]'))[:3];
    perform signalbox.fail_job(execution_id, token, 'pay', 'filled', null) from signalbox.jobs where worker = 'filler';
    v_aim.jobs := (plans.pass(p_count, '[]'))[:3];
    update signalbox.jobs set worker = 'worker', run_at = now() + '1 minute' where worker = 'filler';
    v_aim.tokens := array(select (select token from signalbox.jobs where execution_id = id) from unnest(v_aim.jobs) id);
    insert into signalbox.children select child, parent, 'child' from unnest(v_ids[2:], v_ids[:p_count - 1]) pair(child, parent);
    insert into signalbox.open_steps (execution_id, began_at, due_at, step, kind) select id, now(), now() + '1h', 'rest', 'sleep' from unnest(v_ids) id;
    insert into signalbox.execution_deadlines select id, now(), now() + '1h' from unnest(v_ids) id;
    perform plans.catch_up();
    perform plans.pass(p_count, c_wait);

    v_aim.delivered := (plans.move(plans.claim(p_count), 'delivered'))[:3];
    v_sent := plans.move(plans.claim(p_count), 'ambiguous');
    v_aim.ambiguous := array(select effect_key from signalbox.effect_ledger where id = any (v_sent[:3]));
    update signalbox.open_failures set ask_from = now() + case when effect_id = v_sent[1] then interval '-30 s' else '1h' end
    where effect_id = any (v_sent);
    v_sent := plans.move(plans.claim(p_count), 'failed');
    v_aim.discarded := array(select effect_key from signalbox.effect_ledger where id = any (v_sent));
    perform signalbox.discard_effects(v_aim.discarded, 'filled');
    v_aim.discarded := v_aim.discarded[:3];
    v_aim.sends := plans.claim(3);
    v_aim.send_tokens := '{1,1,1}';
    update signalbox.open_effects set unclear_since = now(), ever_unclear = true
    where channel_id = v_aim.hook and status = 'pending' and owner is null;

    -- The queue's head has something for each kind of subscription.
    perform signalbox.emit_event('paid', filter) from signalbox.event_subscriptions where id = any (v_aim.waits);
    perform signalbox.emit_event('over', (select payload from signalbox.event_log where name = 'noted' order by seq desc limit 1));
    perform signalbox.emit_event('received', jsonb_build_object('id', v_aim.ambiguous[1]));
    perform plans.emit(('{placed,noted}'::text[])[n % 2 + 1], 1) from generate_series(1, p_count) n;
    -- As if they had come one by one. Those that are due at one instant are read together.
    update signalbox.jobs set run_at = run_at - nextval('plans.numbers') % 1000 * interval '1 ms' where waits_for = 'worker' and token is null;
    perform signalbox.fold_counters();
    delete from plans.aim;
    insert into plans.aim select v_aim.*;
end
$$;

-- Ends all open work but three effects.
create function plans.drain() returns void language plpgsql as $$
begin
    perform plans.catch_up();
    perform signalbox.cancel_executions(array(select execution_id from signalbox.jobs));
    update signalbox.open_effects set unclear_since = now()
    where effect_id in (select effect_id from signalbox.open_effects where order_key is not null order by 1 desc limit 3);
    perform plans.move(array(select effect_id from signalbox.open_effects
                             where waits_for <> 'digest' and (order_key is null or unclear_since is null)), 'discarded');
    perform plans.catch_up();
end
$$;
