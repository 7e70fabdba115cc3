-- Raises unless p_note can stand as the reason for a decision.
create or replace function signalbox.check_note(p_note text) returns void
language plpgsql immutable as $$
begin
    if coalesce(p_note, '') !~ '\S' then
        raise 'a resolution needs a note that says why' using errcode = 'SB400';
    elsif length(p_note) > 4000 then
        raise 'the note is too long: the limit is 4,000 characters' using errcode = 'SB413';
    end if;
end
$$;
