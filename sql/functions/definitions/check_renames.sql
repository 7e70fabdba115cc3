-- Raises if a compiled channel or workflow says that it is renamed from one that is still there.
create or replace function signalbox.check_renames(p_section jsonb) returns void
language plpgsql immutable as $$
declare
    v_item jsonb := (select value from jsonb_each(p_section) where p_section ? (value ->> 'renamed_from') limit 1);
begin
    if v_item is not null then
        raise '% is still defined, so nothing can be renamed from it', v_item ->> 'renamed_from'
            using errcode = 'SB400', column = (v_item ->> 'at') || '/renamed_from';
    end if;
end
$$;
