-- Takes the oldest p_limit events of one name off the internal queue, also out of a batch, and returns them in order.
create or replace function signalbox.take_named_events(p_name text, p_limit integer) returns uuid[]
language plpgsql volatile as $$
declare
    v_now   timestamptz := signalbox.now();
    v_ids   uuid[] := '{}';
    v_batch signalbox.internal_queue;
    v_part  uuid[];
    v_up_to integer;
begin
    for v_batch in select * from signalbox.internal_queue where name = p_name order by batch limit p_limit loop
        select coalesce(array_agg(id order by seq), '{}'), max(seq) - v_batch.batch + 1 into v_part, v_up_to
        from (select * from signalbox.batch_event_ids(v_batch.emitted_at, v_batch.batch, v_batch.taken)
              limit p_limit - cardinality(v_ids)) part;
        if cardinality(v_part) between 1 and v_batch.size - 1 then
            update signalbox.internal_queue set size = size - cardinality(v_part), taken = v_up_to where batch = v_batch.batch;
        else
            delete from signalbox.internal_queue where batch = v_batch.batch;
            v_up_to := null;
        end if;
        insert into signalbox.dispatched_batches values (v_batch.batch, v_batch.emitted_at, v_now, v_up_to)
        on conflict (batch) do update set dispatched_at = excluded.dispatched_at, up_to = excluded.up_to;
        insert into signalbox.counter_deltas values (v_batch.emitted_at, cardinality(v_part), 'emitted', p_name);
        v_ids := v_ids || v_part;
        exit when cardinality(v_ids) >= p_limit;
    end loop;
    perform signalbox.index_subjects(v_ids);
    return v_ids;
end
$$;
