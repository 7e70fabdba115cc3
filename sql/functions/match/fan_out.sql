-- Does all that follows from these events: effects, executions, resumed waits, receipts and resolutions. p_kinds limits it to some
-- kinds of subscription. For waits it needs the matcher lock.
create or replace function signalbox.fan_out(p_event_ids uuid[], p_kinds text[] default '{route,task,wait}') returns void
language plpgsql volatile as $$
declare
    v_probes  signalbox.event_probe[] := signalbox.probe_events(p_event_ids);
    v_matches signalbox.event_match[];
    v_kinds   text[];
    v_resolutions signalbox.resolution[] := '{}';
begin
    if 'route' = any (p_kinds) and exists (select from signalbox.channels where settings ? 'receipt' and not removed) then
        perform signalbox.take_receipts(p_event_ids);
    end if;
    if 'route' = any (p_kinds) and (select true from signalbox.alert_terms order by id limit 1) then
        v_resolutions := signalbox.resolutions_among(p_event_ids);
    end if;
    if cardinality(v_probes) = 0 and v_resolutions = '{}' then
        return;
    end if;
    v_matches := signalbox.match_probes(v_probes, p_kinds => p_kinds);
    with indexed as (
        insert into signalbox.lookback_index (probe, seq, event_id)
        select probe, seq, event_id from unnest(v_probes) where for_lookback and 'wait' = any (p_kinds)
    )
    select array(select distinct kind from unnest(v_matches)) into v_kinds;

    if 'task' = any (v_kinds) then
        perform signalbox.start_executions(signalbox.debounce_starts(signalbox.triggered_starts(v_matches)));
    end if;
    if v_kinds && '{wait,choice,cancel}' then
        perform signalbox.resume_matched_waits(v_matches);
    end if;
    if v_resolutions <> '{}' then
        perform signalbox.route_and_resolve(array(select t from signalbox.route_targets(v_matches) t), v_resolutions);
    elsif 'route' = any (v_kinds) then
        perform signalbox.queue_routed(array(select t from signalbox.route_targets(v_matches) t), false);
    end if;
end
$$;
