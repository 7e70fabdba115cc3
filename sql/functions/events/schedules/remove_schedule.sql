-- Operator: removes a schedule that was set at run time. Returns false if there is none of this name.
create or replace function signalbox.remove_schedule(p_name text, p_by text default null, p_note text default null) returns boolean
language plpgsql volatile security definer set search_path = pg_catalog, pg_temp as $$
declare
    v_schedule signalbox.schedule_states;
begin
    select * into v_schedule from signalbox.schedule_states where name = p_name for update;
    if not found then
        return false;
    elsif v_schedule.origin = 'file' then
        raise 'the schedule % is in the definitions: remove it there', p_name using errcode = 'SB409';
    end if;
    perform signalbox.drop_schedule(v_schedule), signalbox.audit(p_by, 'remove schedule', p_name, p_note);
    return true;
end
$$;
