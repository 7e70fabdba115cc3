-- The events of a name or a pattern that were emitted after this place and are yet to be dispatched.
create or replace function signalbox.undispatched_after(p_pattern text, p_seq bigint) returns setof signalbox.event_log
language sql stable as $$
    select e.* from signalbox.internal_queue q
    cross join signalbox.batch_event_ids(q.emitted_at, q.batch, q.taken) part
    cross join lateral (select * from signalbox.event_log where id = part.id offset 0) e
    where q.batch > p_seq - 1000 and signalbox.name_fits(p_pattern, q.name) and part.seq > p_seq
$$;
