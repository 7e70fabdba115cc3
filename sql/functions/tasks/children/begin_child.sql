-- Starts the child of an invoke step, unless the step has one. A cancel needs the job that the caller holds, so it finds every child.
create or replace function signalbox.begin_child(a signalbox.step_action) returns void
language plpgsql volatile as $$
begin
    update signalbox.children set failure_is_handled = a.flag where parent_id = a.execution_id and step = a.step;
    if found then
        -- It may have ended already.
        insert into signalbox.execution_notes (execution_id, what) values (a.execution_id, 'wake');
    else
        perform signalbox.start_child(a);
    end if;
end
$$;
