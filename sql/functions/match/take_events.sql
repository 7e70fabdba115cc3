-- Takes whole batches off the head of the internal queue, about p_limit events, and returns those in order.
create or replace function signalbox.take_events(p_limit integer) returns uuid[]
language plpgsql volatile as $$
declare
    v_now           timestamptz := signalbox.now();
    v_ids           uuid[];
    v_with_subjects uuid[];
begin
    with claimed as (
        delete from signalbox.internal_queue
        where ctid = any (array(
            select ctid
            from (select ctid, sum(size) over (order by batch rows unbounded preceding) - size as before
                  from signalbox.internal_queue order by batch limit p_limit) oldest
            where before < p_limit))
        returning *
    ), marked as (
        insert into signalbox.dispatched_batches select batch, emitted_at, v_now from claimed where taken = 0
    ), completed as (
        update signalbox.dispatched_batches set up_to = null, dispatched_at = v_now
        where batch = any (array(select batch from claimed where taken > 0))
    ), counted as (
        insert into signalbox.counter_deltas
        select date_bin('5 seconds', emitted_at, 'epoch'), sum(size), 'emitted', name from claimed group by 1, name
    )
    select coalesce(array_agg(e.id), '{}'), array_agg(e.id) filter (where q.has_about) into v_ids, v_with_subjects
    from (select *, name in (select event_name from signalbox.subject_paths) as has_about from claimed order by batch) q,
         signalbox.batch_event_ids(q.emitted_at, q.batch, q.taken) e;
    perform signalbox.index_subjects(v_with_subjects);
    return v_ids;
end
$$;
