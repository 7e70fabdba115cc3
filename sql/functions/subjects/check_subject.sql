-- Raises unless some event can be about this.
create or replace function signalbox.check_subject(p_kind text, p_value text) returns void
language plpgsql stable as $$
begin
    if not exists (select from signalbox.subject_paths where kind = p_kind) then
        raise 'no event has "%" in its about (%)', left(p_kind, 80),
            coalesce('valid: ' || (select string_agg(distinct kind, ', ') from signalbox.subject_paths),
                     'none has an about yet: add one to the event in the definitions') using errcode = 'SB404';
    elsif coalesce(p_value, '') = '' then
        raise 'say which %', p_kind using errcode = 'SB400';
    end if;
end
$$;
