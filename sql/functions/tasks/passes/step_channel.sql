-- The channel that a step names, also by a former name: an execution keeps the workflow version that it started with.
-- The lock makes an `apply` that removes the channel wait, and then see the step's effect.
create or replace function signalbox.step_channel(p_name text) returns signalbox.channels
language plpgsql volatile as $$
declare
    v_channel signalbox.channels;
begin
    select * into v_channel from signalbox.channels where (name = p_name or p_name = any (former_names)) and not removed for share;
    if not found then
        raise 'there is no channel "%" (defined: %)', left(p_name, 80),
            coalesce((select string_agg(name, ', ' order by name) from signalbox.channels where not removed), 'none') using errcode = 'SB404';
    end if;
    return v_channel;
end
$$;
