-- Raises unless an ambiguous effect can be resolved in this way.
create or replace function signalbox.check_resolution(p_as text) returns void
language plpgsql immutable as $$
begin
    if p_as is null or p_as not in ('delivered', 'resend', 'discard') then
        raise 'an effect is resolved as delivered, resend or discard, not as "%"', p_as using errcode = 'SB400';
    end if;
end
$$;
