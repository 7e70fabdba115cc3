-- Operator: carries out plan_replay and returns it. Each suppression is appended to the ledger under
-- p_replay_id. No wait is resumed, and no alert resolved.
create or replace function signalbox.replay_events(
    p_event_ids uuid[], p_by text default null, p_note text default null, p_replay_id uuid default null,
    p_channel text default null)
returns table (event_id uuid, outcome text, target text, effect_key text, reason text)
language plpgsql volatile security definer set search_path = pg_catalog, pg_temp as $$
#variable_conflict use_column
declare
    v_now     timestamptz := signalbox.now();
    v_replay  uuid := coalesce(p_replay_id, signalbox.new_id(v_now));
    v_by      text := coalesce(nullif(p_by, ''), session_user);
    v_plan    signalbox.replay_item[];
    v_matches signalbox.event_match[];
begin
    perform signalbox.keep_definitions();
    -- Against maintenance, and another replay.
    perform from signalbox.event_log where id = any (p_event_ids) order by id for no key update;
    -- The only effects that a replay changes are held still, so that the report is what happens.
    perform signalbox.lock_effects(array(select effect_key from signalbox.ledger_rows where event_id = any (p_event_ids) and status = 'failed'),
                                   '{failed}');
    v_plan := array(select row(p.*)::signalbox.replay_item from signalbox.plan_replay(p_event_ids, p_channel) p);

    v_matches := signalbox.match_probes(signalbox.probe_events(array(
        select distinct event_id from unnest(v_plan) where outcome in ('queued', 'started'))), p_kinds => '{route,task}');
    perform signalbox.start_executions(array(
        select s from unnest(signalbox.triggered_starts(v_matches)) s where not signalbox.is_debounced(s.event_id, s.task_id)))
    where p_channel is null;
    -- They are wanted now, whenever their events were emitted.
    perform signalbox.queue_routed(array(
                select jsonb_populate_record(t, jsonb_build_object('emitted_at', v_now)) from signalbox.route_targets(v_matches) t
                where p_channel is null or t.channel_id = signalbox.channel_id(p_channel)), p_is_persons_word => true);
    perform signalbox.reopen_executions(array(select execution_id from unnest(v_plan) where outcome = 'continued'), v_by);
    perform signalbox.requeue_replayed(v_plan);

    perform signalbox.queue_effects(array(
        select jsonb_populate_record(null::signalbox.wanted_effect, jsonb_build_object(
            'channel_id', f.channel_id, 'event_id', f.event_id, 'execution_id', f.execution_id, 'step', f.step, 'route', p.route,
            'effect_key', signalbox.key_of_repeat(f.effect_key), 'original_key', f.effect_key, 'replay_id', v_replay,
            'held_by', 'replay', 'reason', 'replay: ' || p.reason, 'actor', v_by))
        from unnest(v_plan) p
        cross join lateral (select * from signalbox.effect_ledger where effect_key = p.effect_key offset 0) f
        where p.outcome = 'suppressed'));

    insert into signalbox.replay_log (event_id, replay_id, replayed_at, replayed_by, report)
    select event_id, v_replay, v_now, v_by, coalesce(jsonb_agg(item) filter (where item is not null), '[]')
    from (select event_id, jsonb_build_object('outcome', outcome, 'target', target, 'effect_key', effect_key, 'reason', reason) as item
          from unnest(v_plan)
          union all
          select unnest(p_event_ids), null) items
    group by event_id
    on conflict do nothing;

    perform signalbox.wake_workers(), signalbox.audit_many(p_by, 'replay', 'events', p_event_ids::text[], p_note, jsonb_strip_nulls(
        jsonb_build_object('channel', p_channel,
                           'names', (select jsonb_agg(distinct name) from signalbox.event_log where id = any (p_event_ids)),
                           'outcomes', (select coalesce(jsonb_object_agg(outcome, n), '{}')
                                        from (select outcome, count(*) as n from unnest(v_plan) group by outcome) counted),
                           'replay', v_replay,
                           'report', (select jsonb_agg(counted order by outcome, target, reason)
                                      from (select outcome, target, case outcome when 'suppressed' then reason end as reason, count(*)
                                            from unnest(v_plan) group by 1, 2, 3) counted))));
    return query select event_id, outcome, target, effect_key, reason from unnest(v_plan);
end
$$;
