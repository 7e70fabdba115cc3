-- The waits in whose ranges some of these events lie, each with those events in order.
create or replace function signalbox.waits_in_range(p_probes signalbox.event_probe[]) returns table (subscription_id bigint, event_ids uuid[])
language plpgsql stable as $$
#variable_conflict use_column
declare
    c_most constant integer := 100000;
    v_hits signalbox.event_match[] := array(
        select row(r.subscription_id, null, p.event_id, null, p.seq)::signalbox.event_match
        from unnest(p_probes) p, lateral (
            select subscription_id from signalbox.wait_ranges
            where probe = p.probe and stem = any (array(select left(p.range_key, n) from generate_series(0, length(p.range_key)) n))
              and low <= p.range_key and (high >= p.range_key or high is null)
            union all
            select subscription_id from signalbox.wait_ranges where probe = p.probe and stem = '' and low is null and high >= p.range_key
            offset 0) r
        where p.range_key is not null limit c_most);
begin
    if cardinality(v_hits) < c_most then
        return query select subscription_id, array_agg(event_id order by seq) from unnest(v_hits) group by 1;
    else
        -- With ranges so wide, trying the events in turn soon finds each wait its first.
        return query
        select r.subscription_id, g.event_ids
        from (select probe, array_agg(event_id order by seq) as event_ids from unnest(p_probes) where range_key is not null group by 1) g,
             lateral (select distinct subscription_id from signalbox.wait_ranges where probe = g.probe) r;
    end if;
end
$$;
