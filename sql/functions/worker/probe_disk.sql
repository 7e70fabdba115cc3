-- Whether the server can write a small temporary file. No table would tell: most writes fit into pages that exist.
create or replace function signalbox.probe_disk() returns boolean
language plpgsql volatile set work_mem = '64kB' as $$
begin
    perform count(*) from generate_series(1, 4000);
    return true;
exception
    when disk_full then return false;
    -- temp_file_limit, which says nothing about the disk.
    when configuration_limit_exceeded then return true;
end
$$;
