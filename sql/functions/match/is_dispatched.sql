-- Whether the matcher has taken the event with this seq off its queue.
create or replace function signalbox.is_dispatched(p_seq bigint) returns boolean
language sql stable as $$
    select coalesce((select (p_seq % 1000 >= up_to) is not true from signalbox.dispatched_batches where batch = p_seq - p_seq % 1000), false)
$$;
