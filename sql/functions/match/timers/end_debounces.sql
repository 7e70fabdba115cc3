-- Starts an execution for each of up to p_limit debounces that have ended by p_until, and returns how many.
create or replace function signalbox.end_debounces(p_until timestamptz, p_limit integer) returns integer
language plpgsql volatile as $$
declare
    v_starts signalbox.wanted_start[];
begin
    with ended as (
        delete from signalbox.debounces
        where ctid = any (array(select ctid from signalbox.debounces where due_at <= p_until order by due_at limit p_limit for update skip locked))
        returning task_id, event_id, emitted_at, seq
    )
    select array(select row(ended.*)::signalbox.wanted_start from ended) into v_starts;
    perform signalbox.start_executions(v_starts) where v_starts <> '{}';
    return cardinality(v_starts);
end
$$;
