-- The part of open_work that is effects. A channel with nothing pending costs no lookup.
create or replace function signalbox.pending_work() returns setof signalbox.work_count
language plpgsql stable as $$
begin
    return query
    select 'effect', h.name::text, h.id, null::text, p.waits_for, p.count, p.oldest_at
    from (select subject::integer as id, jsonb_object_agg(metric, value) as counts from signalbox.counters
          where (metric = 'effects.pending' or starts_with(metric, 'pending_for.')) and value > 0 group by subject) n
    cross join lateral (select * from signalbox.channel_holds where id = n.id offset 0) h
    cross join signalbox.pending_effects_of(h.id, n.counts, h.waits_for) p;
end
$$;
