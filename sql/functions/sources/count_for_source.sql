-- Adds one to a source's "quarantined" or "source_refusals", which only grow.
create or replace function signalbox.count_for_source(p_metric text, p_source text) returns void
language sql volatile as $$
    insert into signalbox.counter_deltas values (signalbox.now(), 1, p_metric, p_source)
$$;
