-- What replaying these events would do against today's routes and triggers. It changes nothing.
-- A row with an effect_key is about a channel: queued, requeued or suppressed.
-- A row without is about a task: started, already_run or continued. With p_channel there are only the rows of that channel.
-- Either is undispatched while its event is in the backlog: to act on it would overtake earlier events, and race the matcher.
create or replace function signalbox.plan_replay(p_event_ids uuid[], p_channel text default null)
returns table (event_id uuid, outcome text, target text, effect_key text, reason text, execution_id uuid, route text, template text)
language plpgsql stable as $$
#variable_conflict use_column
declare
    v_unknown uuid;
    v_matches signalbox.event_match[];
begin
    if cardinality(p_event_ids) > 10000 then
        raise 'one replay call takes at most 10000 events, not %', cardinality(p_event_ids) using errcode = 'SB413';
    end if;
    select wanted into v_unknown from unnest(p_event_ids) wanted
    where (select true from signalbox.event_log where id = wanted) is null limit 1;
    if found then
        raise 'there is no event %', v_unknown using errcode = 'SB404';
    end if;
    perform signalbox.channel_id(p_channel) where p_channel is not null;
    v_matches := signalbox.match_probes(signalbox.probe_events(p_event_ids), p_kinds => '{route,task}');

    return query
    with runs as materialized (
        select m.event_id, m.emitted_at, m.seq, t.name as task, x.id, x.state,
               x.id is null and signalbox.is_debounced(m.event_id, t.id) as is_debounced,
               (select is_done from signalbox.handled_failures where execution_id = x.id) is true as is_undone
        from unnest(v_matches) m
        cross join lateral (select t.id, t.name from signalbox.event_subscriptions s join signalbox.tasks t on t.id = s.task_id
                            where s.id = m.subscription_id offset 0) t
        left join lateral (select x.id, (select state from signalbox.execution_outcomes where execution_id = x.id)
                           from signalbox.execution_log x where x.event_id = m.event_id and x.task_id = t.id offset 0) x on true
        where m.kind = 'task'
    ), sends as (
        select t.event_id, t.emitted_at, t.seq, (select name from signalbox.channels where id = t.channel_id) as channel, t.effect_key,
               f.status, f.cause, f.has_arrived, null::uuid as execution_id, t.route, t.template,
               nullif(first_value(t.route) over (partition by t.seq, t.channel_id
                                                 order by signalbox.route_precedence(t.noise), t.route collate "C"), t.route) as other_route,
               false as channel_removed, false as is_past_call
        from signalbox.route_targets(v_matches) t
        left join lateral (select * from signalbox.ledger_rows where effect_key = t.effect_key offset 0) f on true
        union all
        select r.event_id, r.emitted_at, r.seq, c.name, f.effect_key, f.status, f.cause, f.has_arrived, r.id, null, null, null, c.removed,
               f.is_call and (r.state is distinct from 'failed' or r.is_undone or signalbox.step_result(r.id, f.step) is not null)
        from runs r
        cross join lateral (select * from signalbox.ledger_rows where execution_id = r.id and original_key is null offset 0) f
        join signalbox.channels c on c.id = f.channel_id
    )
    select event_id, case when is_dispatched then outcome else 'undispatched' end, target::text, effect_key::text,
           case when is_dispatched then reason else 'the event has yet to be dispatched' end, execution_id, route::text, template
    from (select event_id, emitted_at, seq,
                 case when is_debounced or is_undone then 'already_run' when id is null then 'started'
                      when state = 'failed' then 'continued' else 'already_run' end as outcome,
                 task as target, null as effect_key,
                 case when is_debounced then 'it is debounced: the last event of its key starts the execution'
                      when is_undone then 'its execution failed, and has taken its on_failure steps'
                      when id is null then 'it has no execution for this event'
                      when state = 'failed' then 'its execution failed, and goes on from the failed step'
                      else 'its execution is ' || coalesce(state, 'under way') end as reason,
                 id as execution_id, null as route, null as template
          from runs
          union all
          select event_id, emitted_at, seq,
                 case when other_route is not null or channel_removed then 'suppressed'
                      when status is null then 'queued'
                      when status = 'failed' and not has_arrived and not is_past_call then 'requeued' else 'suppressed' end,
                 channel, effect_key,
                 case when other_route is not null then format('the route %s already sends this event to %s', other_route, channel)
                      when channel_removed then 'the channel has been removed'
                      when status is null then 'it was never sent to this channel'
                      when status = 'failed' and has_arrived then 'already delivered: only its redelivery failed'
                      when status = 'failed' and is_past_call then 'the call failed, and its execution no longer waits for it'
                      when status = 'failed' then 'it certainly did not arrive'
                      when status = 'delivered' then 'already delivered'
                      when status = 'pending' then 'already pending'
                      when status = 'ambiguous' then 'ambiguous: it may have arrived'
                      when status = 'duplicate_suppressed' then 'a throttle held it back'
                      when cause = 'mute' then 'discarded by a mute'
                      when cause = 'expiry' then 'it expired'
                      when cause = 'timeout' then 'its call timed out'
                      when cause = 'resolution' then 'its alert was resolved before it was sent'
                      when cause = 'cancel' then 'its execution was cancelled'
                      else 'discarded by an operator' end,
                 execution_id, route, template
          from sends) plan, signalbox.is_dispatched(seq)
    where p_channel is null or effect_key is not null and target = p_channel
    order by seq, execution_id nulls first, effect_key nulls first, route;
end
$$;
