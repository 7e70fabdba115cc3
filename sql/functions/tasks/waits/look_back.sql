-- Lets up to p_limit new waits take an event that was dispatched before they existed. The others get
-- their constraints, and dispatch matches them from now on. A wait stays new until the look-back index
-- reaches back far enough for it. Events that an operator has dispatched again come first. Returns how many it looked at.
create or replace function signalbox.look_back(p_limit integer default 1000) returns integer
language plpgsql volatile as $$
declare
    v_retried uuid[];
    v_ids     bigint[];
    v_count   integer;
    v_matches signalbox.event_match[];
    v_ranged  bigint[] := '{}';
begin
    perform signalbox.lock_matcher();
    v_retried := array(select event_id from signalbox.dispatch_failures where waits_due order by event_id limit p_limit);
    if cardinality(v_retried) > 0 then
        update signalbox.dispatch_failures set waits_due = false where event_id = any (v_retried);
        perform signalbox.fan_out(v_retried, '{wait}');
        return cardinality(v_retried);
    end if;

    -- Those that are gone, and those that no operator holds.
    v_ids := array(select subscription_id from signalbox.new_waits n
                   where coalesce((select true from signalbox.event_subscriptions where id = n.subscription_id for update skip locked),
                                  (select false from signalbox.event_subscriptions where id = n.subscription_id), true)
                   order by 1 limit p_limit);
    v_count := cardinality(v_ids);
    -- The waits of a group look back together, or one could take a later event than another has.
    v_ids := signalbox.with_siblings(v_ids);

    perform signalbox.extend_lookback(shape, needed.since_seq, p_limit * 20)
    from (select shape_id, min(since_seq) as since_seq from signalbox.event_subscriptions where id = any (v_ids) group by 1) needed
    join signalbox.filter_shapes shape on shape.id = needed.shape_id
    where shape.lookback_from is null or shape.lookback_from > needed.since_seq;
    if found then
        v_ids := array(select id from unnest(v_ids) id except
                       select unnest(coalesce(group_ids, array[id])) from signalbox.event_subscriptions s
                       where id = any (v_ids) and since_seq < (select lookback_from from signalbox.filter_shapes where id = s.shape_id));
    end if;
    delete from signalbox.new_waits where subscription_id = any (v_ids);

    v_matches := array(
        select earliest.match
        from signalbox.event_subscriptions s
        cross join lateral unnest(s.probes) p(probe)
        cross join lateral (
            select taken.match
            from (select event_id from signalbox.lookback_index where probe = p.probe and seq > s.since_seq
                  order by seq offset 0) candidate
            cross join lateral (
                select row(s.id, signalbox.match_kind(s), e.id, e.emitted_at, e.seq)::signalbox.event_match as match
                from signalbox.event_log e where e.id = candidate.event_id and signalbox.accepts(s, e) offset 0) taken
            limit 1) earliest
        where s.id = any (v_ids));
    if cardinality(v_matches) > 0 then
        perform signalbox.resume_matched_waits(v_matches);
    end if;

    if v_ids <> '{}' and exists (select from signalbox.filter_shapes where range_path is not null) then
        v_ranged := signalbox.index_ranges(v_ids);
    end if;
    with armed as materialized (
        select id, probes, execution_id, cancels from signalbox.event_subscriptions where id = any (v_ids)
    ), woken as (
        insert into signalbox.execution_notes (execution_id, what) select distinct execution_id, 'wake' from armed where cancels
    )
    insert into signalbox.event_subscription_constraints select unnest(probes), id from armed where id not in (select unnest(v_ranged))
    on conflict do nothing;
    return v_count;
end
$$;
