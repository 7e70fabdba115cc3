-- Raises if a child could never start, since all the slots that it needs are held by the executions that wait for it.
create or replace function signalbox.refuse_own_line(p_parent_id uuid, p_child_id uuid, t signalbox.tasks) returns void
language plpgsql stable as $$
begin
    if t.concurrency_limit <= (
        with recursive ancestors(id) as (
            select p_parent_id
            union all
            select (select parent_id from signalbox.children where child_id = id) from ancestors where id is not null
        )
        select count(*) from signalbox.slots
        where execution_id = any (array(select id from ancestors))
          and (task_id + 0, key) = (select task_id, key from signalbox.slots where execution_id = p_child_id)) then
        raise '% was not invoked: its concurrency is %, and every slot is held by an execution that would wait for it',
            t.name, t.concurrency_limit using errcode = 'SB400';
    end if;
end
$$;
