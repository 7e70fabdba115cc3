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
                                                          'value', jsonb_build_object('n', input::jsonb -> 'n')))
            from claimed, jsonb_array_elements(p_actions) action)
    into v_ids, v_tokens, v_actions from claimed;
    perform signalbox.record_passes(v_ids, v_tokens, v_actions) where v_actions is not null;
    return v_ids;
end
$$;

-- Gives p_count of the hook's pending effects a status or an owner, and an attempt.
create function plans.settle(p_count integer, p_status text, p_owner text default null) returns bigint[] language sql as $$
    with changed as (
        update signalbox.effect_ledger
        set status = p_status, owner = p_owner, reason = 'filled', attempts = 1, token = 1, sending_at = now(), ever_unclear = false,
            lease_until = case when p_owner is not null then now() + '1h' end,
            settled_at = case when p_owner is null then now() - interval '1 minute' end
        where id in (select id from signalbox.effect_ledger
                     where channel_id = signalbox.channel_id('hook') and status = 'pending' and owner is null order by id limit p_count)
        returning id
    ), attempts as (
        insert into signalbox.effect_attempts (effect_id, token, started_at, finished_at, outcome, worker)
        select id, 0, now(), now(), 'not_sent', 'filler' from changed
    )
    select array_agg(id) from changed
$$;

-- Adds p_count or more of every sort of row, and aims at three of each.
create function plans.fill(p_count integer) returns void language plpgsql as $$
declare
    c_wait constant jsonb := '[{"kind": "wait", "step": "pay", "name": "paid", "span": "1h"}]';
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
    perform plans.catch_up();
    perform plans.pass(p_count, c_wait);

    -- As a send does, this leaves dead rows in the indexes of leases and of due effects.
    v_sent := plans.settle(p_count, 'pending', 'gone');
    update signalbox.effect_ledger set lease_until = now() - interval '1h' where id = any (v_sent);
    update signalbox.effect_ledger set owner = null, lease_until = null, token = 0 where id = any (v_sent);
    delete from signalbox.effect_attempts where effect_id = any (v_sent);
    v_aim.delivered := (plans.settle(p_count, 'delivered'))[:3];
    v_sent := plans.settle(p_count, 'ambiguous');
    v_aim.ambiguous := array(select effect_key from signalbox.effect_ledger where id = any (v_sent[:3]));
    update signalbox.open_failures set ask_from = now() + case when effect_id = v_sent[1] then interval '-30 s' else '1h' end
    where effect_id = any (v_sent);
    v_sent := plans.settle(p_count, 'failed');
    v_aim.discarded := array(select effect_key from signalbox.effect_ledger where id = any (v_sent));
    perform signalbox.discard_effects(v_aim.discarded, 'filled');
    v_aim.discarded := v_aim.discarded[:3];
    v_aim.sends := (plans.settle(p_count, 'pending', 'worker'))[:3];
    v_aim.send_tokens := '{1,1,1}';
    update signalbox.effect_ledger set unclear_since = now(), ever_unclear = true
    where channel_id = v_aim.hook and status = 'pending' and owner is null;

    -- The queue's head has something for each kind of subscription.
    perform signalbox.emit_event('paid', filter) from signalbox.event_subscriptions where id = any (v_aim.waits);
    perform signalbox.emit_event('received', jsonb_build_object('id', v_aim.ambiguous[1]));
    perform plans.emit(('{placed,noted}'::text[])[n % 2 + 1], 1) from generate_series(1, p_count) n;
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
    update signalbox.effect_ledger
    set status = 'delivered', owner = null, lease_until = null, token = token + 1, settled_at = now() - interval '1 minute'
    where status in ('pending', 'ambiguous', 'failed');
    update signalbox.effect_ledger set status = 'pending', settled_at = null, unclear_since = now()
    where id in (select id from signalbox.effect_ledger where order_key is not null order by id desc limit 3);
    perform plans.catch_up();
end
$$;
