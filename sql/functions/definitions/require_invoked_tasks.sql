-- Raises if a live execution may yet invoke one of these tasks, which are being removed.
create or replace function signalbox.require_invoked_tasks(p_ids integer[]) returns void
language plpgsql volatile as $$
declare
    v_needed record;
begin
    select t.name, s.task as parent into v_needed from signalbox.live_workflow_steps() s, signalbox.tasks t
    where p_ids <> '{}' and t.id = any (p_ids) and s.step ->> 'invoke' = any (t.former_names || t.name::text) limit 1;
    if found then
        raise '% cannot be removed: live executions of % invoke it. Let them finish, or cancel them', v_needed.name, v_needed.parent
            using errcode = 'SB409';
    end if;
end
$$;
