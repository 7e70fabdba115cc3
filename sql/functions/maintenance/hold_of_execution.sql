-- Until when an execution keeps itself and what it belongs to, and why.
create or replace function signalbox.hold_of_execution(p_execution_id uuid, p_retention interval)
returns table (until timestamptz, reason text)
language sql stable as $$
    select coalesce(o.finished_at + greatest(p_retention, case o.state when 'failed' then interval '720 hours' end), 'infinity'),
           case when o.state is null then 'live executions' when o.state = 'failed' then 'failed executions' else 'recent activity' end
    from (select) one
    left join lateral (select * from signalbox.execution_outcomes where execution_id = p_execution_id offset 0) o on true
    union all
    -- Without it, its parent would start another.
    select 'infinity', 'parents that may ask for their result' from signalbox.children
    where child_id = p_execution_id and signalbox.step_result(parent_id, step) is null
$$;
