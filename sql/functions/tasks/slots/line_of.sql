-- The line in which an execution stands, if any: 'rate_limit' or 'slot'.
create or replace function signalbox.line_of(p_execution_id uuid) returns setof text
language sql stable as $$
    select 'rate_limit' from signalbox.rate_lines where execution_id = p_execution_id and state <> 'admitted'
    union all
    select 'slot' from signalbox.slots where execution_id = p_execution_id and in_line
    limit 1
$$;
