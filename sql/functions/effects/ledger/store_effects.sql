-- Writes effects as queue_effects has judged them, and returns the id of each, or null where its key exists.
create or replace function signalbox.store_effects(p_wanted signalbox.wanted_effect[]) returns bigint[]
language plpgsql volatile as $$
declare
    v_now     timestamptz := signalbox.now();
    v_ids     bigint[];
    v_changes signalbox.effect_change[];
    -- By channel, of those that have either.
    v_rules   jsonb := (select jsonb_object_agg(id, jsonb_build_array(order_by, expires)) from signalbox.channel_policies
                        where id = any (array(select distinct channel_id from unnest(p_wanted))) and num_nonnulls(order_by, expires) > 0);
begin
    with wanted as materialized (
        select nextval('signalbox.effect_ledger_id_seq') as id, w.*, origin.*,
               case when w.held_by is null then 'pending' when w.held_by = 'mute' then 'discarded'
                    else 'duplicate_suppressed' end as status,
               case when is_sent_alone then v_now + (rules ->> 1)::interval end as expires_at,
               case when is_sent_alone and rules ->> 0 is not null
                    then signalbox.filled_key(rules ->> 0, signalbox.effect_scope(w.event_id, w.execution_id, w.data)) end as order_key,
               is_sent_alone
        from unnest(p_wanted) w
        left join signalbox.effect_origin(w.event_id, w.execution_id, w.message, w.data) origin on true
        cross join lateral (select v_rules -> w.channel_id::text as rules,
                                   w.held_by is null and (w.noise ? 'digest') is not true as is_sent_alone) terms
    ), written as (
        insert into signalbox.effect_ledger (id, created_at, channel_id, effect_key, event_id, execution_id, engine_born, route,
                                             template, step, message, data, is_call, original_key, replay_id, alert_key, is_resolution, fallback_for)
        overriding system value
        select id, v_now, channel_id, effect_key, event_id, execution_id, engine_born is true, route, template, step, message,
               data, is_call is true, original_key, replay_id, alert_key, is_resolution is true, fallback_for
        from wanted
        on conflict (effect_key) do nothing
        returning id
    ), stored as materialized (
        select id, id in (select id from written) as is_new, channel_id, route, status, held_by, reason, actor, order_key, expires_at,
               is_large, is_call, is_sent_alone, case when held_by is null then line end as line, branch, alert_key is not null as is_alert
        from wanted
    ), opened as (
        insert into signalbox.open_effects (effect_id, created_at, due_at, channel_id, status, waits_for, order_key, expires_at,
                                            is_large, is_call, line, branch, is_alert)
        select id, v_now, v_now, channel_id, status,
               case when not is_sent_alone then 'digest' when order_key is not null or line is not null then 'turn' else 'worker' end,
               order_key, expires_at, is_large is true, is_call is true, line, branch, is_alert
        from stored where is_new and held_by is null
    ), held as (
        insert into signalbox.effect_outcomes (effect_id, created_at, due_at, settled_at, channel_id, status, cause, reason, actor, reopens_as)
        select id, v_now, v_now, v_now, channel_id, status, held_by, reason, actor, case status when 'discarded' then 'pending' end
        from stored where is_new and held_by is not null
    ), counted as (
        insert into signalbox.counter_deltas
        select v_now, count(*), 'routed', route from stored where is_new and route is not null group by route
    )
    select array_agg(case when is_new then id end),
           array_agg(row(id, status, held_by, null, null, null, null, null, channel_id, order_key, false, line)::signalbox.effect_change)
               filter (where is_new)
    into v_ids, v_changes from stored;
    perform signalbox.follow_effects(v_changes);
    return coalesce(v_ids, '{}');
end
$$;
