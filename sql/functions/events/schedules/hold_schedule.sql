-- For an operator: locks a schedule, or raises if there is none of this name.
create or replace function signalbox.hold_schedule(p_name text) returns signalbox.schedule_states
language plpgsql volatile as $$
declare
    v_schedule signalbox.schedule_states;
begin
    select * into v_schedule from signalbox.schedule_states where name = p_name for update;
    if not found then
        raise 'there is no schedule "%"', left(p_name, 80) using errcode = 'SB404';
    end if;
    return v_schedule;
end
$$;
