-- The one matcher, for routes, task triggers and waits. It looks each distinct probe up once and checks
-- only the subscriptions found there. A wait stops at its earliest event for each of its probes.
-- p_only and p_kinds limit it to some subscriptions.
create or replace function signalbox.match_probes(
    p_probes signalbox.event_probe[], p_only bigint[] default null, p_kinds text[] default '{route,task,wait}')
returns signalbox.event_match[]
language plpgsql stable as $$
begin
    return array(
        select m.match
        from (select c.subscription_id, g.event_ids
              from (select probe, array_agg(event_id) as event_ids
                    from (select * from unnest(p_probes) order by probe, seq) in_order group by probe) g
              -- OFFSET 0 keeps each step an index lookup, whatever the statistics say.
              cross join lateral (select subscription_id from signalbox.event_subscription_constraints where probe = g.probe offset 0) c
              union all
              select * from signalbox.waits_in_range(p_probes) where exists (select from unnest(p_probes) where range_key is not null)) c
        cross join lateral (
            select hit.match
            from signalbox.event_subscriptions s
            cross join lateral (
                select taken.match
                from (select unnest(c.event_ids) as id) candidate
                cross join lateral (
                    -- row(s.*) is resolved to its columns. A plain s would be copied and taken apart for each event.
                    select row(s.id, signalbox.match_kind(row(s.*)), e.id, e.emitted_at, e.seq)::signalbox.event_match as match
                    from signalbox.event_log e where e.id = candidate.id and signalbox.accepts(row(s.*), e) offset 0) taken
                limit case when s.kind = 'wait' then 1 end) hit
            where s.id = c.subscription_id and s.kind = any (p_kinds) offset 0) m
        where p_only is null or c.subscription_id = any (p_only));
end
$$;
